import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { open, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { systemReason } from '../sources/disk.js';
import { InputError } from '../support/errors.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const drafts = new Set<string>();

export function writeFailure(name: string, error: unknown): InputError {
  return new InputError(`Cannot write ${name} (${systemReason(error)}).`);
}

function removeDraftsAndDie(signal: NodeJS.Signals): void {
  for (const draft of drafts) rmSync(draft, { force: true });
  for (const each of SIGNALS) process.off(each, removeDraftsAndDie);
  process.kill(process.pid, signal);
}

// Listening all the time would make Ctrl-C wait until the analysis yields.
function track(draft: string): () => void {
  if (drafts.size === 0) for (const signal of SIGNALS) process.on(signal, removeDraftsAndDie);
  drafts.add(draft);
  return () => {
    drafts.delete(draft);
    if (drafts.size === 0) for (const signal of SIGNALS) process.off(signal, removeDraftsAndDie);
  };
}

/** The path holds either what it held before or all of the text, whatever interrupts the write. */
export async function writeWholeFile(path: string, text: string): Promise<void> {
  const draft = join(dirname(path), `.inquest-${randomBytes(6).toString('hex')}.tmp`);
  const untrack = track(draft);
  try {
    const replaced = await stat(path).catch(() => undefined);
    const file = await open(draft, 'wx', replaced ? replaced.mode & 0o777 : 0o666);
    await file.writeFile(text).finally(() => file.close());
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw writeFailure(path, error);
  } finally {
    untrack();
  }
}
