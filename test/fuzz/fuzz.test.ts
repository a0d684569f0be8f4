import { expect, test } from 'vitest';
import { judgeTexts, ownFaults } from '../helpers/in-memory.js';
import { quickOutline } from '../helpers/outline.js';
import { TARGETS } from './targets.js';

test.each(Object.keys(TARGETS))('%s survives the first seeds of its fuzzer', async (name) => {
  const failures = [];
  for (let seed = 0; seed < 120; seed++)
    await Promise.resolve()
      .then(() => TARGETS[name](seed))
      .catch((error) => failures.push(`seed ${seed}: ${error.message}`));
  expect(failures).toEqual([]);
});

test('a stray quote does not shift the lines that are cited after it', () => {
  const text =
    'metadata:\n  "creationTimestamp: "2025-03-11T09:14:27Z"\n  generation: 2\n  labels:\n    a: b\n  name: cp-1\n';
  expect(JSON.stringify(quickOutline(text))).toContain('["name",6,"cp-1"]');
});

test('an item with thousands of syntax errors costs only itself', () => {
  const item = (name) => `- apiVersion: v1\n  kind: Node\n  metadata:\n    name: ${name}\n    uid: ${name}\n`;
  const broken = `- apiVersion: v1\n "items": [ kind: S\n${'  kind: S\n'.repeat(5000)}`;
  const report = judgeTexts({ 'nodes.yaml': `apiVersion: v1\nitems:\n${item('b')}${broken}${item('c')}kind: List\n` });
  expect(ownFaults(report)).toEqual([]);
  expect(report.inventory.Node).toBe(2);
});
