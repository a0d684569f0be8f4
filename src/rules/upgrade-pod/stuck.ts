import { refusedEvictions } from '../../analysis/drains.js';
import { type Fate, fatesIn, hitOf, isInPrepare } from '../../analysis/fates.js';
import type { Inquiry } from '../../analysis/inquiry.js';
import { IMAGE_PULL } from '../../analysis/pod-health.js';
import type { Cite } from '../../support/cite.js';
import { groupsOf, present } from '../../support/collections.js';
import { count, duration } from '../../support/words.js';
import { rule } from '../rule.js';
import { describeCommand, said } from '../wording.js';
import { fateLogs, fateSubjects, onTheirNodes, planSubjects } from './shared.js';

interface Wait {
  on: string;
  advice: string;
  cite?: Cite;
  isGated?: boolean;
}

function unscheduled({ now }: Inquiry, { pod }: Fate): Wait {
  const event = pod && now.eventsAbout(pod).findLast(({ reason }) => reason === 'FailedScheduling');
  const { value: message = '', cite } = event ? { value: event.message, cite: event.cite } : (pod?.detail ?? {});
  const taint = /(?:untolerated )?taint (\{[^}]+\})/.exec(message)?.[1];
  if (taint)
    return {
      on: `for a node: it does not tolerate the taint ${taint}.`,
      advice: "Add a toleration for that taint to the Plan's spec.tolerations.",
      cite,
    };
  return {
    on: message ? `for a node: ${said(message, 160)}` : 'to be scheduled.',
    advice: "The pod's events say why no node takes it.",
    cite,
  };
}

function waitOf(inquiry: Inquiry, fate: Fate): Wait {
  const status = fate.pod?.status?.value ?? '';
  const missing = hitOf(fate, 'prepare-no-plan');
  if (IMAGE_PULL.test(status))
    return {
      on: 'for an image that it cannot pull.',
      advice: 'Make the image reachable, or point the Plan at your mirror.',
    };
  if (status === 'Pending' && !fate.pod?.node) return unscheduled(inquiry, fate);
  if (missing)
    return {
      on: `in prepare for Plan ${missing.values.plan}, which does not exist.`,
      advice: "Correct the Plan's name in spec.prepare.args.",
      cite: missing.cite,
    };
  if (isInPrepare(fate))
    return {
      on: 'in prepare, for the control plane.',
      advice:
        "It moves once every server runs exactly this Plan's version. Fix the servers first, and give both Plans the same version.",
      cite: hitOf(fate, 'prepare-waiting')?.cite,
      isGated: true,
    };
  const isDraining =
    fate.pod?.initContainer?.name === 'drain' ||
    (fate.plan?.spec?.drains ?? refusedEvictions(inquiry).some(({ node }) => node === fate.nodeName));
  if (isDraining && status.startsWith('Init:'))
    return { on: 'for its drain.', advice: "The drain container's log names the pod that will not leave." };
  return { on: `in ${status}.`, advice: "The pod's events and the log of its init containers say on what." };
}

export const stuck = rule({
  id: 'upgrade-pod/stuck',
  severity: 'blocker',
  title: 'An upgrade pod is stuck',
  needs: ['pods'],
  meaning:
    'The pod has been Pending or in an init container for over 10 minutes: on a taint, in `prepare`, in a drain, or on an image. Waiting for a Plan that is moving does not count.',
  caveat: 'A large node can take longer than that to drain.',
  action: 'Remove what it waits on. Deleting the pod only starts the wait again.',
  check(inquiry) {
    const waits = fatesIn(inquiry, 'stuck').map((fate) => ({ fate, ...waitOf(inquiry, fate) }));
    const others = fatesIn(inquiry, 'stuck', 'failed').filter((fate) => !isInPrepare(fate));
    return groupsOf(waits, ({ on }) => on).map((group) => {
      const [{ fate, on, advice, isGated }] = group;
      const fates = group.map((each) => each.fate);
      return {
        subjects: fates.flatMap(fateSubjects),
        related: [...planSubjects(fates), ...(isGated ? others.flatMap(fateSubjects) : [])],
        message: `${fates.length > 1 ? `${count(fates.length, 'upgrade pod')}${onTheirNodes(fates)} wait` : `The upgrade pod${onTheirNodes(fates)} is ${duration(fate.age ?? 0)} old and waits`} ${on}`,
        advice,
        commands: [
          fate.pod && (fate.pod.status?.value.startsWith('Init:') ? fateLogs(fate) : describeCommand(fate.pod)),
        ],
        since: { ago: fate.age, cite: fate.pod?.status?.cite, isApproximate: true },
        evidence: present(group.flatMap(({ fate: { pod }, cite }) => [cite, pod?.status?.cite])),
      };
    });
  },
});
