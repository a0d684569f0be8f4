import type { Labels } from './facts.js';

const ROLE_PREFIX = 'node-role.kubernetes.io/';
export const DRAIN_FAILURE =
  /(?:failed|unable) to drain|drain(?:ing)? (?:failed|timed out|did not complete|error)|error draining/i;

export function roleOfLabel(key: string): string | undefined {
  return key.startsWith(ROLE_PREFIX) ? key.slice(ROLE_PREFIX.length) : undefined;
}

export function rolesIn(labels: Labels): string[] {
  return [...labels].flatMap(([key, value]) => roleOfLabel(key) ?? (key === 'kubernetes.io/role' ? value : []));
}

/** Reads `a=b,c=d`, or the same one to a line. */
export function parseLabels(pairs: readonly string[]): Labels {
  return new Map(
    pairs
      .filter((pair) => pair.includes('='))
      .map((pair) => [pair.slice(0, pair.indexOf('=')), pair.slice(pair.indexOf('=') + 1)]),
  );
}
