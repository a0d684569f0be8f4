import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SIGNATURES } from '../../src/knowledge/signatures/index.js';
import { haystackOf, LiteralSearch } from '../../src/parsers/literal-search.js';
import { judgeTexts, wrongCitations } from '../helpers/in-memory.js';

const LITERALS = [...new Set(Object.values(SIGNATURES).flatMap(({ literals }) => literals))];

test('the search finds each literal at any offset, in any case, where indexOf does', () => {
  const search = new LiteralSearch(LITERALS.map((literal) => [literal, literal]));
  const finds = (before, literal, after, skipped) => {
    const text = before + literal.toUpperCase() + after;
    const found = [];
    search.find(
      haystackOf(Buffer.from(text)),
      Math.min(skipped, before.length),
      text.length,
      (value, start) => found.push([value, start]) < 0,
    );
    expect(found).toContainEqual([literal, before.length]);
  };
  fc.assert(fc.property(fc.string(), fc.constantFrom(...LITERALS), fc.string({ maxLength: 3 }), fc.nat(9), finds), {
    seed: 2,
    numRuns: 3000,
  });
});

const PODS = `NAMESPACE     NAME                                  READY   STATUS             RESTARTS   AGE
kube-system   rke2-ingress-nginx-controller-b7x2k   1/1     Running            0          40m
kube-system   rke2-ingress-nginx-controller-f7x2k   0/1     CrashLoopBackOff   7          40m
`;
const LOG = 'logs/kube-system/rke2-ingress-nginx-controller-f7x2k/controller.log';
const noise = (lines) =>
  Array.from({ length: lines }, (_, i) => `I0714 10:00:00.000000       7 sync.go:1] synced ${i} µs\n`).join('');
const error = (i, port = 80) =>
  `F0714 10:00:00.${String(i).padStart(6, '0')}       7 main.go:64] port ${port} is already in use. Please check the flag --http-port\n`;

test.each([0, 1, 2011, 2012, 2013, 9000])(
  'one line after %i others of a large log is found, with its number and context',
  (before) => {
    const files = { 'pods.txt': PODS, [LOG]: noise(before) + error(1) + noise(5000) };
    const report = judgeTexts(files);
    expect(report.findings[0]).toMatchObject({
      rule: 'bind/stale',
      subjects: ['Pod/kube-system/rke2-ingress-nginx-controller-f7x2k'],
    });
    expect(report.findings[0].evidence[0].line).toBe(before + 1);
    const { line, text } = report.findings[0].evidence[0].context;
    expect(
      files[LOG]
        .split('\n')
        .slice(line - 1)
        .join('\n')
        .startsWith(text),
    ).toBe(true);
  },
);

test('repeats make one finding that cites the last of them, and a different line among them is not lost', () => {
  const repeats = Array.from({ length: 20_000 }, (_, i) =>
    i === 9999 ? 'E0714 10:00:00.000000       7 main.go:64] Failed to connect to proxy\n' : error(i),
  );
  const files = {
    'pods.txt': PODS,
    'agent.log': repeats.join('').replaceAll('already', 'usually'),
    [LOG]: repeats.join('') + noise(3),
  };
  const report = judgeTexts(files);
  expect(report.findings.map(({ rule }) => rule)).toEqual(['bind/stale', 'agent/disconnected']);
  expect(report.findings.map(({ evidence }) => evidence[0].line)).toEqual([20_000, 10_000]);
  expect(wrongCitations(report, ({ file }) => files[file])).toEqual([]);
});

test('how the bytes arrive changes nothing', () => {
  const files = { 'pods.txt': PODS, [LOG]: noise(4000) + error(1) + noise(4000) };
  expect(judgeTexts(files, {}, 777)).toEqual(judgeTexts(files));
});

test('a line past the limit is refused, and the lines after it keep their numbers', () => {
  const report = judgeTexts(
    { 'pods.txt': PODS, [LOG]: `start ${'x'.repeat(600_000)}\n${error(1)}` },
    { limits: { lineBytes: 200_000 } },
  );
  expect(report.findings.map(({ rule, evidence }) => [rule, evidence[0].line])).toEqual([
    ['bind/stale', 2],
    ['capture/truncated', 1],
  ]);
});
