// A batch of 200 bundles, one of them corrupt, must give the same files unbroken, killed and resumed, and in three shards.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT, run, scratchFolder, step } from './check-support.mjs';

const BUNDLES = 200;
const BIN = join(ROOT, 'dist/bin/inquest.mjs');
const SAMPLES = ['clean/bundle', 'troubled/bundle', 'pre-upgrade/bundle', 'leftovers.tar.gz'];
const scratch = scratchFolder();

function makeFleet() {
  mkdirSync(join(scratch, 'captures'));
  const paths = Array.from({ length: BUNDLES }, (_, i) => `captures/cluster-${i}`);
  const [corrupt, ...sound] = paths.map((path) => join(scratch, path));
  writeFileSync(corrupt, readFileSync(join(ROOT, 'sample-bundles/leftovers.tar.gz')).fill(0xff, 20));
  for (const [i, path] of sound.entries()) symlinkSync(join(ROOT, 'sample-bundles', SAMPLES[i % SAMPLES.length]), path);
  return paths;
}

const batch = (...args) => run(scratch, process.execPath, BIN, 'batch', ...args);

/** A killed run may leave a hidden draft behind. */
function reportsIn(out) {
  const folder = join(scratch, out, 'reports');
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => !name.startsWith('.'))
        .sort()
    : [];
}

function assertSameAsUnbroken(out) {
  assert.deepEqual(reportsIn(out), reportsIn('unbroken'));
  for (const name of [
    'index.html',
    'index.json',
    'index.csv',
    ...reportsIn(out).map((report) => `reports/${report}`),
  ]) {
    const isSame = readFileSync(join(scratch, out, name)).equals(readFileSync(join(scratch, 'unbroken', name)));
    assert.ok(isSame, `${out}/${name} differs from the unbroken run's`);
  }
}

const fleet = makeFleet();

await step(`${BUNDLES} bundles, unbroken`, () => {
  batch(...fleet, '--out', 'unbroken');
  const { clusters, failed } = JSON.parse(readFileSync(join(scratch, 'unbroken/index.json'), 'utf8'));
  assert.deepEqual([clusters.length, failed.map(({ bundle }) => bundle)], [BUNDLES - 1, [fleet[0]]]);
});

await step('killed halfway and resumed', async () => {
  const child = spawn(process.execPath, [BIN, 'batch', ...fleet, '--out', 'resumed'], {
    cwd: scratch,
    stdio: 'ignore',
  });
  const ended = once(child, 'exit');
  // Each bundle has two reports.
  while (child.exitCode === null && child.signalCode === null && reportsIn('resumed').length < BUNDLES) await sleep(20);
  child.kill('SIGKILL');
  assert.deepEqual(await ended, [null, 'SIGKILL']);

  const { stderr } = batch(...fleet, '--out', 'resumed');
  const reused = Number(/\((\d+) from an earlier run\)/.exec(stderr)?.[1]);
  assert.ok(reused > BUNDLES / 4 && reused < BUNDLES - 1, stderr);
  assertSameAsUnbroken('resumed');
});

await step('three shards through GNU parallel', () => {
  const shard = [
    process.execPath,
    BIN,
    'batch',
    ...fleet.toReversed(),
    '--out',
    'shard-{}',
    '--jobs',
    '1',
    '--shard',
    '{}/3',
  ];
  run(scratch, 'parallel', '--quote', '--jobs', '3', ...shard, ':::', '0', '1', '2');
  batch('--index-only', '--out', 'merged', 'shard-0', 'shard-1', 'shard-2');
  assertSameAsUnbroken('merged');
});
