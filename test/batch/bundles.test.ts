import { expect, test } from 'vitest';
import { listBundles } from '../../src/batch/bundles.js';
import { inShard } from '../../src/batch/shard.js';

const idsOf = (...paths: string[]): string[] => listBundles(paths, 'out', false).map(({ id }) => id);

test('look-alike paths get different ids, even where case is ignored', () => {
  const ids = idsOf('a/prod.tgz', 'b/prod.tgz', 'a/prod.zip', 'a/PROD.tgz', 'a/pr od', 'a/pr-od', 'a/日本', 'a/中国');
  expect(new Set(ids.map((id) => id.toLowerCase())).size).toBe(8);
  for (const id of ids) expect(id).toMatch(/^\w[\w.-]*$/);
});

test('an id depends on neither the other bundles nor the spelling of its path', () => {
  expect(idsOf('./a/prod/', 'a/prod')).toEqual(idsOf('a/prod'));
  expect(idsOf('z', 'a/prod', 'b/prod')[0]).toBe(idsOf('a/prod')[0]);
});

test('shards split the list evenly, in whatever order it came', () => {
  const paths = ['e', 'b', 'g', 'a', 'd', 'c', 'f'];
  const shards = [0, 1, 2].map((index) => inShard(listBundles(paths, 'out', false), { index, count: 3 }));
  expect(shards.map((shard) => shard.map(({ path }) => path).join(''))).toEqual(['adg', 'be', 'cf']);
});

test('the output folder is no bundle, and may not lie in one', () => {
  expect(idsOf('a', './out')).toEqual(idsOf('a'));
  expect(() => listBundles(['a'], 'a/out', false)).toThrow('inside the bundle');
});
