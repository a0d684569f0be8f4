import type { HostChange } from '../model/report.js';
import type { Cite } from '../support/cite.js';
import { memoized, present } from '../support/collections.js';
import { type Fate, fates, hitOf } from './fates.js';
import type { Inquiry } from './inquiry.js';

export type HostEffect = Omit<HostChange, 'evidence'> & { fate: Fate; cites: Cite[] };

const OUTCOMES = [
  ['upgrade-replaced', 'replaced'],
  ['upgrade-refused', 'refused'],
  ['upgrade-copy-failed', 'failed'],
  ['upgrade-error', 'failed'],
  ['upgrade-no-op', 'already in place'],
  ['upgrade-deploying', 'unfinished'],
  ['upgrade-started', 'unfinished'],
] as const;

/** What each upgrade pod's log shows that it did to its host. */
export const hostEffects = memoized((inquiry: Inquiry): HostEffect[] =>
  present(
    fates(inquiry).map((fate) => {
      const [signature, outcome] = OUTCOMES.find(([each]) => hitOf(fate, each)) ?? [];
      const restart = hitOf(fate, 'upgrade-restart');
      return (
        signature &&
        outcome && {
          fate,
          node: fate.nodeName ?? null,
          pod: fate.name ?? null,
          path: hitOf(fate, 'upgrade-deploying', 'upgrade-path')?.values.path,
          oldChecksum: hitOf(fate, 'upgrade-old-checksum')?.values.sum,
          newChecksum: hitOf(fate, 'upgrade-new-checksum')?.values.sum,
          restartSignalled: restart !== undefined,
          outcome,
          cites: present([hitOf(fate, signature)?.cite, restart?.cite]),
        }
      );
    }),
  ),
);
