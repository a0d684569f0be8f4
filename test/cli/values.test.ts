import { expect, test } from 'vitest';
import { suggest } from '../../src/cli/suggest.js';
import { parseCount, parseShard, parseSize } from '../../src/cli/values.js';

test('sizes take binary units in any spelling', () => {
  const sizes = ['100', '1k', '1.5M', '16G', '16Gi', '16GiB', '16gb'];
  expect(sizes.map(parseSize)).toEqual([100, 1024, 1.5 * 2 ** 20, ...Array(4).fill(2 ** 34)]);
});

test.each(['', '0', '-1', '1e3', 'G', '16X', '9999999T'])('%j is neither a size nor a count', (text) => {
  expect(() => parseSize(text)).toThrow('Expected a size');
  expect(() => parseCount(text)).toThrow('Expected a whole number');
});

test('shards count from 0', () => {
  expect(parseShard('0/3')).toEqual({ index: 0, count: 3 });
  for (const text of ['3/3', '0/0', '-1/3', '/3', '1']) expect(() => parseShard(text)).toThrow('I/N');
});

test.each([
  ['bind/stael', ['bind/stale']],
  ['STALE', ['bind/stale', 'upgrade-pod/stale']],
  ['cordonned', ['node/cordoned']],
  ['something-else', []],
])('%s suggests %j', (typed, near) => {
  expect(suggest(typed, ['bind/stale', 'upgrade-pod/stale', 'node/cordoned'])).toEqual(near);
});
