import { setImmediate } from 'node:timers/promises';
import { CHUNK_BYTES, type Chunks } from './byte-reader.js';

const BATCH_BYTES = CHUNK_BYTES / 4;

/** Joins small pieces into chunks worth handing on, and lets signals and timers run between them. */
export async function* inBatches(pieces: AsyncIterable<Buffer>): Chunks {
  let held: Buffer[] = [];
  let heldBytes = 0;
  const release = (): Buffer => {
    const batch = held.length === 1 && held[0] ? held[0] : Buffer.concat(held, heldBytes);
    held = [];
    heldBytes = 0;
    return batch;
  };
  try {
    for await (const piece of pieces) {
      if (piece.length === 0) continue;
      held.push(piece);
      heldBytes += piece.length;
      if (heldBytes < BATCH_BYTES) continue;
      yield release();
      await setImmediate();
    }
  } catch (error) {
    if (heldBytes > 0) yield release();
    throw error;
  }
  if (heldBytes > 0) yield release();
}
