import { expect, test } from 'vitest';
import { WorkerThread } from '../../src/batch/worker-thread.js';

const SCRIPT = `
  import { parentPort } from 'node:worker_threads';
  parentPort.on('message', ({ path }) => {
    if (path === 'throws') throw new Error('boom');
    if (path === 'exits') process.exit(9);
    parentPort.postMessage({ error: 'saw ' + path, isFault: false });
  });`;

test('a crash fails its own task and no other', async () => {
  const worker = new WorkerThread(new URL(`data:text/javascript,${encodeURIComponent(SCRIPT)}`));
  const outcomes = [];
  for (const path of ['a', 'throws', 'b', 'exits', 'c']) outcomes.push(await worker.perform({ path, analysis: {} }));
  await worker.stop();
  expect(outcomes).toEqual([
    { error: 'saw a', isFault: false },
    { error: 'The worker crashed: boom', isFault: true },
    { error: 'saw b', isFault: false },
    { error: 'The worker crashed: it exited with status 9', isFault: true },
    { error: 'saw c', isFault: false },
  ]);
});
