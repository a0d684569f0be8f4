import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { analyze } from '../../src/index.js';
import { requiredLiteral } from '../../src/team/signature-rule.js';
import { findingsOf, judge, statusOf } from '../support/capture.js';
import { scratchFile } from '../support/scratch.js';

const NODES = 'NAME   STATUS   ROLES   AGE   VERSION\ncp-1   Ready   control-plane   90d   v1.33.4\n';
const NOISE = 'I0714 10:00:00.000000       7 sync.go:1] synced\n'.repeat(6000);
const FILES = {
  'nodes.txt': NODES,
  'logs/a/b/c.log': `${NOISE}E0714 10:00:01.000000       7 x.go:1] conntrack table is full: 42\n${NOISE}`,
};
const known = (fields) =>
  scratchFile(
    'known.yaml',
    `rules:\n  - id: acme/conntrack\n    message: The table is full.\n${fields.map((field) => `    ${field}\n`).join('')}`,
  );

test.each(['conntrack table is full. \\d+', '(conntrack|nat) table', 'is ?full'])(
  'the pattern %s is found in the middle of a large log',
  async (pattern) => {
    const report = await judge(FILES, {
      rules: [
        known([
          `log: '${pattern}'`,
          'severity: blocker',
          'versions: ">=1.33 <1.33.5"',
          'link: https://wiki.example.com/1',
        ]),
      ],
    });
    expect(findingsOf(report, 'acme/conntrack')).toMatchObject([
      { link: 'https://wiki.example.com/1', evidence: [{ line: 6001 }] },
    ]);
    expect(report.verdict).toBe('rejected');
  },
);

test('a rule outside its range of versions is silent', async () => {
  expect((await judge(FILES, { rules: [known(['log: conntrack table', 'versions: "<1.33"'])] })).findings).toEqual([]);
});

test('an event pattern names the object of the event', async () => {
  const events =
    'NAMESPACE   LAST SEEN   TYPE   REASON   OBJECT   MESSAGE\nshop   2m   Warning   Full   pod/a   conntrack is full\n';
  expect(
    (await judge({ 'events.txt': events }, { rules: [known(['event: ^conntrack'])] })).findings[0].subjects,
  ).toEqual(['Pod/shop/a']);
});

test('a pattern that would backtrack for ever ends', async () => {
  expect(
    (await judge({ 'nodes.txt': NODES, 'x.log': `${'a'.repeat(2000)}!\n` }, { rules: [known(["log: '(a+)+$'"])] }))
      .findings,
  ).toEqual([]);
});

test.each([
  ['table is full\\d', ['table is full']],
  ['abcdefgh?ij', []],
  ['[a-z]+ went missing{2}', [' went missin']],
  ['one long way|other', []],
])('every match of %s holds %j', (pattern, literals) => {
  expect(requiredLiteral(pattern)).toEqual(literals);
});

const script = (check, id = 'acme/servers') =>
  scratchFile(
    'rule.mjs',
    `export default ({ defineRule }) => defineRule({\n  id: '${id}',\n  severity: 'warning',\n  check: ${check},\n});\n`,
  );

test('a script gets facts, and cites them', async () => {
  const rule = script(
    "({ nodes }) => nodes.map((node) => ({ message: node.name + ' runs ' + node.version, subjects: [node.subject], evidence: [node.citation] }))",
  );
  expect((await judge(FILES, { rules: [dirname(rule)] })).findings).toMatchObject([
    { rule: 'acme/servers', message: 'cp-1 runs v1.33.4', evidence: [{ file: 'nodes.txt', line: 2 }] },
  ]);
});

test.each([
  ['throws', "() => { throw new Error('oops'); }"],
  ['makes up its evidence', "() => [{ message: 'x', subjects: [], evidence: [{ file: 'a', line: 1 }] }]"],
])('a script that %s is reported, and lets no verdict pass', async (_, check) => {
  const files = {
    'nodes.txt': NODES,
    'pods.txt':
      'NAMESPACE   NAME   READY   STATUS   RESTARTS   AGE\nkube-system   etcd-cp-1   1/1   Running   0   9d\n',
  };
  const report = await judge(files, { rules: [script(check)] });
  expect(report.notEvaluated).toContainEqual({ rule: 'acme/servers', reason: expect.stringMatching(/^failed: /) });
  expect([statusOf(await judge(files), 'platform-healthy'), statusOf(report, 'platform-healthy')]).toEqual([
    'pass',
    'unknown',
  ]);
});

test.each([
  [() => known(["log: '(?<=a'"]), /known\.yaml:4: "log" is not an RE2 pattern/],
  [() => known(['log: a', 'versions: newer']), /known\.yaml:5: "newer" is no bound/],
  [() => known(['log: a', 'link: javascript:alert(1)']), /known\.yaml:5: "link" must be/],
  [() => known([]), /known\.yaml:2: a rule needs a "log" or an "event"/],
  [() => script('() => []', 'node/cordoned'), /rule\.mjs:2: the family of "node\/cordoned" belongs/],
  [() => script('() => ]'), /rule\.mjs:4: /],
])('a bad rule file is an error with its line: %#', async (file, message) => {
  await expect(judge(FILES, { rules: [file()] })).rejects.toThrow(message);
});

test('nothing is loaded from a bundle', async () => {
  const rule = script('() => []');
  await expect(analyze(dirname(rule), { rules: [rule] })).rejects.toThrow(/never loaded from a bundle/);
});
