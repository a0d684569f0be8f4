// What the top of a report says: which cluster, which upgrade, how far it got, and what was only inferred.
import type { Report } from '../../model/report.js';
import { present } from '../../support/collections.js';
import { capitalized, count, duration, list } from '../../support/words.js';
import { toMinute } from './wording.js';

export interface Overview {
  /** The headline up to its exceptions: "Accepted". */
  verdict: string;
  /** "3 not verified, 1 waived". */
  exceptions: string;
  name: string;
  /** "v1.33.4+rke2r1 → v1.34.9+rke2r1". */
  versions: string;
  progress: string;
  captured?: string;
  /** "RKE2 under Rancher v2.13.1", "Canal" and so on. */
  clusterFacts: string[];
  /** "target from Rancher's desired version" and so on. */
  inferred: string[];
}

function versionsOf({ from, target, cluster }: Report): string {
  if (!target) return cluster.version ?? from ?? '';
  return from && from !== target ? `${from} → ${target}` : `target ${target}`;
}

function progressOf({ progress: { state, nodesDone, nodes } }: Report): string {
  const done = `${nodesDone} of ${count(nodes, 'node')}`;
  if (state === 'none-seen') return nodes ? count(nodes, 'node') : '';
  if (state === 'unknown') return 'progress unknown';
  if (!nodes) return state.replace('-', ' ');
  if (state === 'planned') return `planned for ${count(nodes, 'node')}`;
  return { landed: `landed on ${done}`, stalled: `stalled at ${done}`, 'under-way': `under way, ${done} done` }[state];
}

function snapshotFact({ cluster: { newestSnapshot }, capturedAt }: Report): string | undefined {
  if (!newestSnapshot) return undefined;
  const age = (Date.parse(capturedAt ?? '') - Date.parse(newestSnapshot)) / 1000;
  return `newest snapshot listed: ${age >= 0 ? `${duration(age)} old` : toMinute(newestSnapshot)}`;
}

function clusterFactsOf(report: Report): string[] {
  const { distribution, rancher, cni, ingress, storage, os, etcdMembers } = report.cluster;
  return present([
    present([distribution, rancher && `Rancher ${rancher}`]).join(' under '),
    cni,
    ingress,
    storage,
    os,
    etcdMembers !== undefined && count(etcdMembers, 'etcd member'),
    snapshotFact(report),
  ]);
}

export function overviewOf(report: Report): Overview {
  const { headline, inferred, capturedAt } = report;
  const [verdict = '', ...exceptions] = headline.split('; ');
  return {
    verdict: capitalized(verdict === 'follow-up' ? verdict : verdict.replaceAll('-', ' ')),
    exceptions: exceptions.join('; '),
    name:
      report.cluster.name ??
      list(
        report.bundles.filter(({ role }) => role === 'current').map(({ name }) => name),
        1,
      ),
    versions: versionsOf(report),
    progress: progressOf(report),
    captured: capturedAt ? toMinute(capturedAt) : undefined,
    clusterFacts: clusterFactsOf(report),
    inferred: present([
      inferred.target && `target (${inferred.target})`,
      inferred.phase && `phase ${report.phase} (${inferred.phase})`,
      inferred.capturedAt && `capture time (${inferred.capturedAt})`,
    ]),
  };
}
