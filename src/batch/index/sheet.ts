import type { ClusterRow, FleetIndex } from './fleet-index.js';

const COLUMNS = [
  'bundle',
  'cluster',
  'verdict',
  'from',
  'version',
  'target',
  'progress',
  'nodes_done',
  'nodes',
  'blockers',
  'warnings',
  'root_cause_rule',
  'root_cause',
  'recurring_findings',
  'captured_at',
  'report',
  'error',
] as const;
type Row = Partial<Record<(typeof COLUMNS)[number], string | number | null>>;

/** A spreadsheet that splits at semicolons starts a new cell after each, whatever the quotes say. */
const FORMULA_START = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

export function csvCell(value: string | number | null | undefined): string {
  const text = String(value ?? '')
    .replace(/[\x00-\x1f\x7f-\x9f]/g, ' ')
    .replace(FORMULA_START, "$1'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A spreadsheet would turn a bare 1.30 into 1.3. */
const asText = (version: string | null): string | undefined => version?.replace(/^(?=\d)/, 'v');

function clusterRow(row: ClusterRow, recurring: ReadonlySet<string>): Row {
  return {
    bundle: row.bundle,
    cluster: row.cluster,
    verdict: row.verdict,
    from: asText(row.from),
    version: asText(row.version),
    target: asText(row.target),
    progress: row.progress.state,
    nodes_done: row.progress.nodesDone,
    nodes: row.progress.nodes,
    blockers: row.blockers,
    warnings: row.warnings,
    root_cause_rule: row.rootCause?.rule,
    root_cause: row.rootCause?.message,
    recurring_findings: row.rules.flatMap(({ rule }) => (recurring.has(rule) ? rule : [])).join(' '),
    captured_at: row.capturedAt,
    report: row.reports.html,
  };
}

export function indexSheet(index: FleetIndex): string {
  const recurring = new Set(index.recurring.map(({ rule }) => rule));
  const rows: Row[] = [
    ...index.failed.map(({ bundle, error }) => ({ bundle, verdict: 'failed', error })),
    ...index.clusters.map((row) => clusterRow(row, recurring)),
    ...index.pending.map(({ bundle }) => ({ bundle, verdict: 'pending' })),
  ];
  const lines = [COLUMNS, ...rows.map((row) => COLUMNS.map((column) => csvCell(row[column])))];
  return lines.map((cells) => `${cells.join(',')}\r\n`).join('');
}
