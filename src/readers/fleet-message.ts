import { kindOfResource } from '../knowledge/kinds.js';
import type { Cite } from '../support/cite.js';
import type { Delivery, Drift } from './facts.js';

export function driftsIn(message: string, cite: Cite): Drift[] {
  const parts = message
    .slice(0, 8000)
    .matchAll(/(?:^|[ ;])([a-z][\w.-]{1,100}) (?:([\w-]+)\/)?([\w.-]+) (?:modified (\{[^;]*)|(missing|extra))/g);
  return [...parts].map(([, resource = '', namespace, name = '', patch, word]) => ({
    kind: kindOfResource(resource) ?? resource,
    namespace,
    name,
    change: patch ?? word ?? '',
    cite,
  }));
}

/** Reads a roll-up such as `Modified(1) [Cluster fleet-default/a]; plan.upgrade.cattle.io ns/p modified {…}`. */
export function deliveriesIn(message: string, cite: Cite, fallbackState: string): Delivery[] {
  const drifts = driftsIn(message, cite);
  const states = [...message.matchAll(/(\w{1,20})\(\d+\) \[Cluster [\w-]+\/([\w.-]+)/g)];
  if (states.length === 0)
    return [{ state: { value: /^(\w+)\(\d/.exec(message)?.[1] ?? fallbackState, cite }, message, drifts }];
  return states.map(([, state = '', cluster]) => ({ cluster, state: { value: state, cite }, message, drifts }));
}
