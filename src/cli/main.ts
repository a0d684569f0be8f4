import { isMainThread } from 'node:worker_threads';

// This is also the script of the batch workers. Each side loads only what it runs.
if (isMainThread) {
  const { run } = await import('./run.js');
  await run(process.argv);
} else {
  const { serveTasks } = await import('../batch/worker.js');
  serveTasks();
}
