import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { judgeTexts, wrongCitations } from '../helpers/in-memory.js';
import { libraryOutline, quickOutline } from '../helpers/outline.js';

const pieces = fc.constantFrom(
  'a',
  'word',
  'v1.33.4+rke2r1',
  ' ',
  '  ',
  '\n',
  '\n\n',
  '\t',
  ': ',
  ':',
  ' #',
  '#',
  '"',
  "'",
  '\\',
  '- ',
  '{',
  ']',
  '|',
  '*',
  '&',
  'é',
  '日',
  '\u010a',
  'null',
  '~',
  'true',
  '0',
  'a long stretch of words that has to be folded',
);
const texts = fc.array(pieces, { maxLength: 9 }).map((parts) => parts.join(''));
const keys = fc.oneof(
  { weight: 5, arbitrary: fc.constantFrom('name', 'spec', 'a.b/c-d', 'y', 'f:spec', 'k:{"a":1}', '.', '80') },
  { weight: 1, arbitrary: texts },
);
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    texts,
    fc.constantFrom(null, 7, false),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(keys, tie('value'), { maxKeys: 4 }),
  ),
}));
const styles = fc.record({
  indent: fc.constantFrom(2, 4),
  indentSeq: fc.boolean(),
  lineWidth: fc.constantFrom(0, 30, 80),
  blockQuote: fc.constantFrom(true, false, 'literal', 'folded'),
  defaultStringType: fc.constantFrom('PLAIN', 'PLAIN', 'QUOTE_DOUBLE', 'QUOTE_SINGLE'),
  defaultKeyType: fc.constantFrom('PLAIN', 'PLAIN', 'QUOTE_DOUBLE'),
});

test('the quick reader and the library agree on values and lines', () => {
  let compared = 0;
  const agrees = (object, style) => {
    const text = stringify({ kind: 'Thing', ...object }, { ...style, aliasDuplicateObjects: false });
    const expected = libraryOutline(text);
    fc.pre(expected !== undefined);
    compared++;
    expect(quickOutline(text)).toEqual(expected);
  };
  fc.assert(fc.property(fc.dictionary(keys, value, { maxKeys: 5 }), styles, agrees), { seed: 1, numRuns: 2500 });
  expect(compared).toBe(2500);
});

const node = (name, ready, extra = '') => `- apiVersion: v1
  kind: Node
  metadata:
    name: ${name}${extra}
  spec: {}
  status:
    conditions:
    - status: "${ready}"
      type: Ready
`;
const list = (...items) => `apiVersion: v1\nitems:\n${items.join('')}kind: List\n`;
const rules = (report) => report.findings.map(({ rule }) => rule);
const ready = (report) => report.acceptance.find(({ id }) => id === 'nodes-ready').status;

describe('a list', () => {
  test('is read whatever its indentation, with comments, tabs or a warning among its lines', () => {
    const text = list(node('a', 'True'), node('b', 'False'));
    const forms = [
      text.replace(/^([- ])/gm, '  $1'),
      text.replace(/^/gm, '    '),
      text.replace('items:\n', 'items:\n# nodes\n\n'),
      text.replace(/\n- (?=[\s\S]*name: b)(?![\s\S]*name: a)/, '\nWarning: v1 is deprecated in v1.40+\n- '),
    ];
    for (const form of forms)
      expect(judgeTexts({ 'n.yaml': form }).nodes.map((each) => each.ready)).toEqual([true, false]);
  });

  test.each([
    ['a warning', 'Warning: v1 is deprecated in v1.40+\n'],
    ['a comment', '# more\n'],
    ['blank lines', '\n  \n'],
    ['the end of one list and the start of another', 'kind: List\napiVersion: v1\nitems:\n'],
  ])('keeps each item and its lines with %s after any of them', (_, intruder) => {
    const names = ['a', 'b', 'c', 'd', 'e'];
    for (const after of names.slice(0, -1)) {
      const text = list(...names.map((name) => node(name, 'False') + (name === after ? intruder : '')));
      const report = judgeTexts({ 'n.yaml': text });
      expect(report.nodes.map(({ name }) => name)).toEqual(names);
      expect(rules(report)).not.toContain('capture/truncated');
      expect(wrongCitations(report, () => text)).toEqual([]);
    }
  });

  test('follows an alias into an earlier item', () => {
    const second = '- apiVersion: v1\n  kind: Node\n  metadata: {name: b}\n  status: *down\n';
    const report = judgeTexts({ 'n.yaml': list(node('a', 'False').replace('status:\n', 'status: &down\n'), second) });
    expect(report.nodes.map((each) => each.ready)).toEqual([false, false]);
  });

  test("survives troubleshoot's unquoted ***HIDDEN***", () => {
    expect(ready(judgeTexts({ 'n.yaml': list(node('a', 'True', '\n    labels:\n      ip: ***HIDDEN***')) }))).toBe(
      'pass',
    );
  });

  test.each([
    ['an item without a name', list(node('a', 'True'), node('', 'False'))],
    ['an item that is not YAML', list(node('a', 'True'), node('b', 'False').replace('  spec: {}', '  oops'))],
    ['no closing kind', list(node('a', 'True'), node('b', 'True')).replace('kind: List\n', '')],
  ])('with %s is no full listing', (_, text) => {
    const report = judgeTexts({ 'n.yaml': text });
    expect(rules(report)).toContain('capture/truncated');
    expect(ready(report)).not.toBe('pass');
  });

  test('that the server says has more pages is no full listing', () => {
    expect(ready(judgeTexts({ 'n.yaml': `${list(node('a', 'True'))}metadata:\n  continue: abc\n` }))).toBe('unknown');
  });
});

describe('limits', () => {
  test.each([
    ['--max-yaml-aliases', { yamlAliases: 5 }, `\n    labels: &l {a: b}\n    annotations: [${'*l, '.repeat(9)}]`],
    ['--max-depth', { depth: 10 }, `\n    labels: ${'['.repeat(20)}${']'.repeat(20)}`],
    ['--max-line-bytes', { lineBytes: 1000 }, `\n    labels: {a: ${'x'.repeat(2000)}}`],
  ])('%s refuses one object, keeps the rest and leaves the check unknown', (flag, limits, extra) => {
    const report = judgeTexts({ 'n.yaml': list(node('a', 'True', extra), node('b', 'True')) }, { limits });
    expect(report.findings.find(({ rule }) => rule === 'capture/truncated').message).toContain(flag);
    expect(report.nodes.map(({ name }) => name)).toContain('b');
    expect(ready(report)).toBe('unknown');
  });
});
