import type { Fate } from '../../analysis/fates.js';
import { fileSubject, nodeSubjects, subjectOf } from '../../snapshot/subjects.js';
import { present, unique } from '../../support/collections.js';
import { list } from '../../support/words.js';
import { logsCommand } from '../wording.js';

export function fateSubjects({ name, namespace, nodeName, hits }: Fate): string[] {
  const own = name
    ? [subjectOf({ kind: 'Pod', name, namespace })]
    : hits.slice(0, 1).map(({ cite }) => fileSubject(cite.origin));
  return [...own, ...nodeSubjects(nodeName)];
}

export const planSubjects = (fates: readonly Fate[]): string[] =>
  present(fates.map(({ plan }) => plan && subjectOf(plan)));

/** " on a, b and c", or nothing when no node is known. */
export function onTheirNodes(fates: readonly Fate[]): string {
  const nodes = unique(present(fates.map(({ nodeName }) => nodeName)));
  return nodes.length > 0 ? ` on ${list(nodes)}` : '';
}

export const fateLogs = ({ name, namespace }: Fate): string | undefined =>
  name && logsCommand({ name, namespace }, '--all-containers --tail=50');
