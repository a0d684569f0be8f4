import { parseGiven } from '../analyze.js';
import { RULES } from '../rules/catalogue.js';
import type { Settings } from './task.js';

/** Throws on a mistake in the options, which would otherwise fail every bundle and cost the earlier run's reports. */
export async function checkSettings({ analysis }: Settings, bundles: readonly string[]): Promise<void> {
  const { rules, waivers } = analysis;
  parseGiven(analysis);
  const team = rules && (await (await import('../team/load-rules.js')).loadRules(rules, bundles));
  if (waivers === undefined) return;
  const ids = [...RULES, ...(team?.rules ?? [])].map(({ id }) => id);
  await (await import('../team/waiver-file.js')).loadWaivers(waivers, ids);
}
