// Who says which version, what the nodes run, and what is still to roll.
import type { NodeRow, Owner, Report } from '../../model/report.js';
import { compareText, groupBy, present } from '../../support/collections.js';
import { compareVersions, parseVersion } from '../../support/version.js';
import { agree, count, list } from '../../support/words.js';
import { type Capped, type Caps, keepingFirst } from './capped.js';
import type { Citation, Citer } from './citations.js';
import type { ArrangedFindings, FindingLink } from './findings.js';
import { spanLength, toMinute, toSecond } from './wording.js';

export interface OwnersView {
  /** "2 of 7 differ from the target". */
  tally: string;
  rows: (Omit<Owner, 'evidence'> & { stance: 'agrees' | 'differs' | 'unknown'; citation?: Citation })[];
}

export interface NodeView extends NodeRow {
  /** "not ready, cordoned", or nothing. */
  trouble: string;
  state: string;
  turnStart?: string;
  turnLength?: string;
}

export interface NodesView {
  /** Oldest first, so that an upgrade reads downwards. */
  byVersion: { version: string; onTarget: boolean; nodes: NodeView[] }[];
  rows: Capped<NodeView>;
  /** Names of those that are not ready or are cordoned. */
  troubled: string[];
  hasTurns: boolean;
  hasPrevious: boolean;
}

export interface RolloutView {
  /** "1.32 → 1.33". */
  hops: string;
  /** Whose turn it is. */
  now?: string;
  steps: { plan: string; version: string; nodes: string; manner: string }[];
  obstacles: FindingLink[];
}

const EVICTIONS = { drain: 'drains each node', cordon: 'cordons each node', none: 'neither cordons nor drains' };

function tallyOf({ owners, target, phase }: Report): string {
  const differing = owners.filter(({ agrees }) => agrees === false);
  const agreeing = owners.filter(({ agrees }) => agrees);
  // Before an upgrade, what runs is not meant to be the target yet.
  const reference = !target ? 'the API server' : phase === 'pre' ? 'the plan' : 'the target';
  if (differing.length > 0)
    return `${differing.length} of ${owners.length} ${agree(differing, 'differs', 'differ')} from ${reference}`;
  if (agreeing.length === 0) return '';
  if (agreeing.length === owners.length && owners.length > 1) return `all agree with ${reference}`;
  return `${agreeing.length} of ${owners.length} ${agree(agreeing, 'agrees', 'agree')} with ${reference}`;
}

export function ownersOf(report: Report, cite: Citer): OwnersView | undefined {
  if (report.owners.length === 0) return undefined;
  return {
    tally: tallyOf(report),
    rows: report.owners.map(({ evidence: [first], ...owner }) => ({
      ...owner,
      stance: owner.agrees === null ? 'unknown' : owner.agrees ? 'agrees' : 'differs',
      citation: first && cite(first),
    })),
  };
}

function nodeView(node: NodeRow): NodeView {
  const trouble = present([node.ready === false && 'not ready', node.cordoned && 'cordoned']).join(', ');
  return {
    ...node,
    trouble,
    state: trouble || (node.ready ? 'ready' : 'unknown'),
    turnStart: node.turn && `${node.turn.approximate ? '≈' : ''}${toSecond(node.turn.start)}`,
    turnLength: node.turn && spanLength(node.turn),
  };
}

function byAge(a: string, b: string): number {
  const [first, second] = [parseVersion(a), parseVersion(b)];
  return (first && second ? compareVersions(first, second) : Number(!first) - Number(!second)) || compareText(a, b);
}

export function nodesOf(report: Report, caps: Caps): NodesView | undefined {
  const nodes = report.nodes.map(nodeView);
  if (nodes.length === 0) return undefined;
  const groups: Map<string, NodeView[]> = groupBy(nodes, ({ version }) => version ?? 'version unknown');
  const awaited = report.target && !nodes.some(({ onTarget }) => onTarget) ? report.target : undefined;
  if (awaited && !groups.has(awaited)) groups.set(awaited, []);
  return {
    byVersion: [...groups]
      .sort(([a], [b]) => byAge(a, b))
      .map(([version, members]) => ({
        version,
        onTarget: version === awaited || members.some(({ onTarget }) => onTarget),
        nodes: members,
      })),
    rows: keepingFirst(nodes, caps.rows, ({ trouble, onTarget }) => trouble !== '' || onTarget === false),
    troubled: nodes.filter(({ trouble }) => trouble).map(({ name }) => name),
    hasTurns: nodes.some(({ turn }) => turn),
    hasPrevious: nodes.some(({ previousVersion }) => previousVersion),
  };
}

export function rolloutOf({ rollout, progress }: Report, { linksTo }: ArrangedFindings): RolloutView | undefined {
  const { hops = [], steps = [], obstacles = [] } = rollout ?? {};
  const { current = [], lastStepAt } = progress;
  if (hops.length + steps.length + obstacles.length + current.length === 0) return undefined;
  const now = present([
    current.length > 0 && `It is the turn of ${list(current)}.`,
    lastStepAt && `The last step was at ${toMinute(lastStepAt)}.`,
  ]);
  return {
    hops: hops.join(' → '),
    now: now.join(' '),
    steps: steps.map(({ plan, version, nodes, concurrency, eviction, after }) => ({
      plan,
      version: version ?? 'an unresolved version',
      nodes: nodes.length > 0 ? `${count(nodes.length, 'node')}: ${list(nodes, 5)}` : 'no node',
      manner: present([
        concurrency !== undefined && `${concurrency} at a time`,
        EVICTIONS[eviction],
        after && `after ${after}`,
      ]).join(', '),
    })),
    obstacles: linksTo(obstacles),
  };
}
