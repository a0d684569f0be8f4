import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { TOOL_VERSION } from '../../src/support/tool.js';
import { publicSurface } from './surface.js';

const promised = readFileSync('test/project/surface.txt', 'utf8').trimEnd().split('\n');
const actual = publicSurface();

test('nothing that was public is gone', () => {
  expect(promised.filter((line) => !actual.includes(line))).toEqual([]);
});

test('whatever is public is listed in surface.txt', () => {
  expect(actual.filter((line) => !promised.includes(line))).toEqual([]);
});

test("reports carry the package's version", () => {
  expect(TOOL_VERSION).toBe(JSON.parse(readFileSync('package.json', 'utf8')).version);
});
