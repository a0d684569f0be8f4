import { createHash } from 'node:crypto';
import { count } from '../../support/words.js';
import type { ClusterRow, FleetIndex, Recurrence } from './fleet-index.js';
import { html, Markup } from './markup.js';
import style from './page.css?raw';

const LABELS: Record<string, string> = {
  // "Failed" would be taken for the upgrade's verdict.
  failed: 'not analyzed',
  'in-progress': 'in progress',
  'no-upgrade-seen': 'no upgrade seen',
};
const label = (status: string): string => LABELS[status] ?? status;
const badge = (status: string): Markup => html`<span class="badge ${status}">${label(status)}</span>`;

function section(id: string, title: string, headings: string[], rows: Markup[]): Markup {
  if (rows.length === 0) return html``;
  return html`<section id="${id}">
<h2>${title}</h2>
<table>
<thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>
${rows}</tbody>
</table>
</section>
`;
}

function versions({ from, version, target, progress }: ClusterRow): Markup {
  const start = from ?? version;
  const hop = target && start && start !== target ? `${start} → ${target}` : (target ?? version ?? 'not shown');
  const isCounted = target && progress.nodes > 0 && progress.state !== 'planned';
  return html`<span class="version">${hop}</span>
<small>${progress.state.replace('-', ' ')}${isCounted && `, ${progress.nodesDone} of ${count(progress.nodes, 'node')}`}</small>`;
}

function cause({ rootCause, reports, blockers, warnings }: ClusterRow): Markup {
  if (!rootCause) return html`<small>No blocker or warning.</small>`;
  return html`${rootCause.message}
<small><a href="${reports.html}#${rootCause.id}"><code>${rootCause.rule}</code></a> · ${count(blockers, 'blocker')}, ${count(warnings, 'warning')}</small>`;
}

function clusterRow(row: ClusterRow, position: number, rows: readonly ClusterRow[]): Markup {
  const anchor = rows[position - 1]?.verdict !== row.verdict && html` id="${row.verdict}"`;
  return html`<tr${anchor}>
<th scope="row"><a href="${row.reports.html}">${row.cluster ?? row.bundle}</a>${row.cluster && html`<small>${row.bundle}</small>`}</th>
<td>${badge(row.verdict)}<small>${row.headline.split('; ').slice(1).join('; ')}</small></td>
<td>${versions(row)}</td>
<td>${cause(row)}</td>
</tr>
`;
}

function recurringRow({ rule, title, severity, clusters }: Recurrence, rows: ReadonlyMap<string, ClusterRow>): Markup {
  const links = clusters
    .flatMap((id) => rows.get(id) ?? [])
    .map(({ reports, bundle }) => html`<li><a href="${reports.html}">${bundle}</a></li>`);
  return html`<tr>
<th scope="row">${title}<small><code>${rule}</code></small></th>
<td>${badge(severity)}</td>
<td><details><summary>${clusters.length} of ${rows.size}<meter max="${rows.size}" value="${clusters.length}" aria-hidden="true"></meter></summary><ul>${links}</ul></details></td>
</tr>
`;
}

export function indexPage({ tool, totals, clusters, recurring, failed, pending }: FleetIndex): string {
  const policy = `default-src 'none'; style-src 'sha256-${createHash('sha256').update(style).digest('base64')}'; base-uri 'none'; form-action 'none'`;
  const title = `Upgrades of ${count(clusters.length + failed.length + pending.length, 'cluster')}`;
  const byId = new Map(clusters.map((row) => [row.id, row]));
  const tiles = Object.entries(totals).map(
    ([status, amount]) => html`<a class="tile ${status}" href="#${status}"><b>${amount}</b>${label(status)}</a>`,
  );
  const failedRows = failed.map(({ bundle, error }) => html`<tr><th scope="row">${bundle}</th><td>${error}</td></tr>`);
  const recurringRows = recurring.map((recurrence) => recurringRow(recurrence, byId));
  const pendingRows = pending.map(({ bundle }) => html`<tr><td>${bundle}</td></tr>`);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Markup(style)}</style>
</head>
<body>
<header>
<h1>${title}</h1>
<p>${tool.name} ${tool.version} · also as <a href="index.csv">CSV</a> and <a href="index.json">JSON</a></p>
<nav aria-label="Verdicts">${tiles}</nav>
</header>
<main>
${[
  section('failed', 'Could not be analyzed', ['Bundle', 'Reason'], failedRows),
  section('recurring', 'Findings that recur', ['Finding', 'Severity', 'Clusters'], recurringRows),
  section('clusters', 'Clusters', ['Cluster', 'Verdict', 'Versions', 'Root cause'], clusters.map(clusterRow)),
  section('pending', 'Pending in other shards', ['Bundle'], pendingRows),
]}</main>
</body>
</html>
`.text;
}
