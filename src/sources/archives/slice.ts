import type { ByteReader, Chunks } from '../byte-reader.js';
import { interruptedMember } from '../fault.js';

/** The next `size` bytes of an archive. */
export async function* slice(archive: ByteReader, size: number): Chunks {
  for (let left = size; left > 0; ) {
    const chunk = await archive.next(left);
    if (!chunk) throw interruptedMember(archive.problem);
    left -= chunk.length;
    yield chunk;
  }
}
