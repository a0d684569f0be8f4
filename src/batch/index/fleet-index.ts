// The model of index.json, from which the page and the sheet are made. It holds nothing about how the batch ran.
import type { Severity } from '../../model/report.js';
import { compareText, groupsOf } from '../../support/collections.js';
import { TOOL_NAME, TOOL_VERSION } from '../../support/tool.js';
import type { BundleName } from '../bundles.js';
import { type Result, reportPath } from '../report-folder.js';
import type { Summary } from '../summary.js';
import type { Reports } from '../task.js';

/** The verdicts, most urgent first, with the two ways to have none. */
export const STATUSES = [
  'failed',
  'rejected',
  'in-progress',
  'no-upgrade-seen',
  'incomplete',
  'follow-up',
  'accepted',
  'ready',
  'pending',
] as const;
export type Status = (typeof STATUSES)[number];

export type ClusterRow = BundleName & Summary & { reports: Record<keyof Reports, string> };

export interface Recurrence {
  rule: string;
  title: string;
  severity: Severity;
  /** Ids of the clusters that have it. */
  clusters: string[];
}

export interface FleetIndex {
  schemaVersion: 1;
  tool: { name: string; version: string };
  totals: Partial<Record<Status, number>>;
  clusters: ClusterRow[];
  recurring: Recurrence[];
  failed: (BundleName & { error: string })[];
  /** Given to the batch, but in a shard whose results are not here. */
  pending: BundleName[];
}

const byBundle = (a: BundleName, b: BundleName): number => compareText(a.bundle, b.bundle);

function recurringIn(clusters: readonly ClusterRow[]): Recurrence[] {
  const hits = clusters.flatMap(({ id, rules }) => rules.map((rule) => ({ ...rule, id })));
  return groupsOf(hits, ({ rule }) => rule)
    .filter((group) => group.length > 1)
    .map((group) => {
      const { rule, title, severity } = group.find((hit) => hit.severity === 'blocker') ?? group[0];
      return { rule, title, severity, clusters: group.map(({ id }) => id) };
    })
    .sort((a, b) => b.clusters.length - a.clusters.length || compareText(a.rule, b.rule));
}

export function fleetIndex(roster: readonly BundleName[], results: readonly Result[]): FleetIndex {
  const clusters: ClusterRow[] = [];
  const failed: FleetIndex['failed'] = [];
  for (const result of results) {
    const { id, bundle } = result;
    const reports = { html: reportPath(id, 'html'), json: reportPath(id, 'json') };
    if ('summary' in result) clusters.push({ id, bundle, ...result.summary, reports });
    else failed.push({ id, bundle, error: result.error });
  }
  clusters.sort((a, b) => STATUSES.indexOf(a.verdict) - STATUSES.indexOf(b.verdict) || byBundle(a, b));
  const done = new Set(results.map(({ id }) => id));
  const pending = roster.filter(({ id }) => !done.has(id)).map(({ id, bundle }) => ({ id, bundle }));

  const amountOf = (status: Status): number =>
    (status === 'failed' ? failed : status === 'pending' ? pending : clusters.filter((row) => row.verdict === status))
      .length;
  return {
    schemaVersion: 1,
    tool: { name: TOOL_NAME, version: TOOL_VERSION },
    totals: Object.fromEntries(STATUSES.map((status) => [status, amountOf(status)]).filter(([, amount]) => amount)),
    clusters,
    recurring: recurringIn(clusters),
    failed: failed.sort(byBundle),
    pending: pending.sort(byBundle),
  };
}
