import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { judgeTexts } from '../helpers/in-memory.js';

const sample = (name) => readFileSync(`sample-bundles/troubled/bundle/${name}`, 'utf8');
const TABLES = [
  'kubectl-get-nodes-wide.txt',
  'kubectl-get-pods-all-wide.txt',
  'kubectl-get-events-all.txt',
  'jobs-wide.txt',
  'helm-list-cattle-system.txt',
];
const gist = ({ inventory, findings, acceptance, cluster }) => ({
  inventory,
  cluster,
  findings: findings.map(({ rule, subjects }) => [rule, subjects]),
  checks: acceptance.map(({ status }) => status),
});
const judgeAs = (change) =>
  gist(judgeTexts(Object.fromEntries(TABLES.map((name) => [name, change(sample(name))])), { target: '1.34' }));

describe('tables as people save them read like the clean ones', () => {
  const clean = judgeAs((text) => text);
  test.each([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['tabs for padding', (text) => text.replace(/ {2,}/g, '\t')],
    ['collapsed spaces', (text) => text.replace(/[ \t]+/g, ' ')],
    ['non-breaking spaces', (text) => text.replaceAll(' ', '\u00a0')],
    ['Latin-1', (text) => Buffer.from(`Relevé\n${text}`, 'latin1')],
    ['blank rows', (text) => text.replaceAll('\n', '\n\n')],
    ['a title above and words below', (text) => `Output from this morning:\n\n${text}\nDoes that help?\n`],
    ['no final line break', (text) => text.trimEnd()],
    ['indented', (text) => text.replace(/^(?=.)/gm, '    ')],
    ['a fenced block', (text) => `Here it is:\n\n\`\`\`text\n${text}\`\`\`\n`],
    ['colour codes', (text) => text.replace(/^\S+/gm, '\x1b[1;32m$&\x1b[0m')],
    [
      'a Markdown table',
      (text) =>
        text
          .replace(
            /^.+$/gm,
            (row) =>
              `| ${row
                .trim()
                .split(/\s{2,}|\t/)
                .join(' | ')} |`,
          )
          .replace('\n', '\n|---|---|\n'),
    ],
  ])('%s', (_, change) => {
    expect(judgeAs(change)).toEqual(clean);
    expect(clean.inventory).toMatchObject({ Node: 7, Pod: 57, Job: 8 });
  });
});

const NODES =
  'NAME   STATUS   ROLES           AGE   VERSION\ncp-1   Ready    control-plane   90d   v1.33.4\nw-1    Ready    <none>          90d   v1.33.4\n';
const readiness = (files, options) =>
  judgeTexts(files, options).acceptance.find(({ id }) => id === 'nodes-ready').status;

describe('the command above a table is understood', () => {
  const prompts = [
    '$ ',
    'ops@cp-1:~$ ',
    '[root@cp-1 ~]# ',
    'cp-1:~ # ',
    'ops@laptop ~ % ',
    '➜  infra git:(main) ✗ ',
    '❯ ',
    'PS C:\\Users\\ops> ',
    '# ',
    '+ ',
    '\x1b]0;ops@cp-1: ~\x07\x1b[?2004hops@cp-1:~$ ',
    '',
  ];
  test.each(prompts)('after %j', (prompt) => {
    expect(readiness({ 't.txt': `${prompt}kubectl get nodes\n${NODES}` })).toBe('pass');
    expect(readiness({ 't.txt': `${prompt}kubectl get nodes -l pool=a\n${NODES}` })).toBe('unknown');
  });

  test.each([
    ['a pipe that drops rows', 'kubectl get nodes | head -3'],
    ['a continued line', 'kubectl get nodes \\\n>   --selector pool=a'],
    ['a typo that was rubbed out', 'kubectl get nodes -x\bl pool=a'],
    ['ssh', "ssh cp-1 'sudo k3s kubectl get no cp-1 w-1'"],
  ])('with %s', (_, command) => {
    expect(readiness({ 't.txt': `$ ${command}\n${NODES}` })).toBe('unknown');
  });

  test('also from the transcript that redirected it', () => {
    expect(readiness({ 't.txt': '$ kubectl get nodes -l pool=a > n.txt\n', 'n.txt': NODES })).toBe('unknown');
  });
});

describe('rows without a header count, but are no full listing', () => {
  test.each([
    ['--no-headers', '$ kubectl get nodes --no-headers\nw-1   NotReady   <none>   90d   v1.33.4\n'],
    [
      'JSONPath',
      `$ kubectl get nodes -o jsonpath='{range .items[*]}{.metadata.name}{" "}{.status.conditions[?(@.type=="Ready")].status}{"\\n"}{end}'\ncp-1 True\nw-1 False\n`,
    ],
    [
      'jq',
      `$ kubectl get nodes -o json | jq -r '.items[] | [.metadata.name, (.status.conditions[] | select(.type == "Ready").status)] | @tsv'\nw-1\tUnknown\n`,
    ],
    ['tab-separated, with no command', 'w-1\tv1.33.4+k3s1\tFalse\n'],
  ])('%s', (_, text) => {
    const report = judgeTexts({ 't.txt': text });
    expect(report.findings[0]).toMatchObject({ rule: 'node/not-ready', subjects: ['Node/w-1'] });
    expect(report.acceptance.find(({ id }) => id === 'nodes-schedulable').status).toBe('unknown');
  });
});

describe('one object in several places', () => {
  const down = NODES.replace('w-1    Ready   ', 'w-1    NotReady');
  test.each([
    ['the last row of a watch', { 'w.txt': `${down}w-1    Ready    <none>          90d   v1.33.4\n` }],
    [
      'the last round of a loop',
      { 'p.txt': `Tue Jul 14 10:00:00 UTC 2026\n${down}Tue Jul 14 10:05:00 UTC 2026\n${NODES}` },
    ],
    [
      'the later date',
      { 'z.txt': `Tue Jul 14 10:00:00 UTC 2026\n${down}`, 'a.txt': `Tue Jul 14 12:05:00 CEST 2026\n${NODES}` },
    ],
    ['the file named "after"', { 'nodes-before.txt': down, 'nodes-after.txt': NODES }],
  ])('is as in %s', (_, files) => {
    const report = judgeTexts(files);
    expect(report.findings.filter(({ rule }) => rule !== 'skew/end-of-life')).toEqual([]);
    expect(report.inventory.Node).toBe(2);
  });

  test("Rancher's own nodes stay apart from the cluster's", () => {
    const management = down.replace('cp-1', 'r-01').replace('w-1 ', 'r-02').replaceAll('v1.33.4', 'v1.31.2');
    const files = { 'rancher-mgmt/nodes.txt': management, 'prod/nodes.txt': NODES };
    expect(judgeTexts(files).nodes.map(({ name }) => name)).toEqual(['cp-1', 'w-1']);
    expect(readiness(files)).toBe('pass');
    expect(readiness(files, { cluster: 'local' })).toBe('fail');
  });
});
