import { closeSync, fstatSync, read, readSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import { inBatches } from './batches.js';
import { CHUNK_BYTES, type Chunks } from './byte-reader.js';
import { Fault } from './fault.js';

/** Such as "permission denied". Node's own message holds the full path, which must not reach a report. */
export function systemReason(error: unknown): string {
  const { errno, code } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? code ?? 'unknown error';
}

export function unreadable(error: unknown): Fault {
  return new Fault('unreadable', `could not be read: ${systemReason(error)}`);
}

/** Opens a regular file when its first chunk is wanted, and closes it after the last. */
export async function* fileChunks(open: () => number): Chunks {
  let descriptor: number | undefined;
  try {
    descriptor = open();
    const { size } = fstatSync(descriptor);
    if (size >= CHUNK_BYTES) return yield* readAhead(descriptor);
    // A round trip to the thread pool would cost more than the read. The size is only a hint: /proc reports 0.
    for (let room = size + 1; ; room = CHUNK_BYTES) {
      const buffer = Buffer.allocUnsafe(room);
      const length = readSync(descriptor, buffer, 0, room, null);
      if (length > 0) yield buffer.subarray(0, length);
      if (length === 0 || (length === size && length < room)) return;
    }
  } catch (error) {
    throw unreadable(error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

async function* readAhead(descriptor: number): Chunks {
  let pending = readChunk(descriptor);
  try {
    for (;;) {
      const chunk = await pending;
      if (!Buffer.isBuffer(chunk)) throw chunk;
      if (chunk.length === 0) return;
      pending = readChunk(descriptor);
      yield chunk;
    }
  } finally {
    await pending;
  }
}

/** Resolves with its error, because nobody is waiting yet when a read that runs ahead fails. */
function readChunk(descriptor: number): Promise<Buffer | Error> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  return new Promise((resolve) => {
    read(descriptor, buffer, 0, buffer.length, null, (error, length) => resolve(error ?? buffer.subarray(0, length)));
  });
}

export async function* pipeChunks(pipe: Readable): Chunks {
  try {
    yield* inBatches(pipe);
  } catch (error) {
    throw unreadable(error);
  }
}
