import type { Budget } from '../budget.js';
import type { ByteReader, Chunks } from '../byte-reader.js';
import { crc32 } from '../codecs/crc32.js';
import { decompress } from '../codecs/decompress.js';
import { inflate } from '../codecs/inflate.js';
import { Fault, failedChecksum, problemOf } from '../fault.js';
import type { MemberHeader } from './zip-records.js';

type Unpack = (packed: ByteReader, budget: Budget) => Chunks;

const METHODS: Readonly<Record<number, Unpack>> = {
  0: copy,
  8: (packed) => inflate(packed, 'deflate'),
  12: (packed, budget) => decompress('bzip2', packed, budget),
  93: (packed, budget) => decompress('zstd', packed, budget),
  95: (packed, budget) => decompress('xz', packed, budget),
};

/** A member's content, checked against its checksum, or the reason why it cannot be had. */
export function unpackMember(header: MemberHeader, packed: ByteReader, budget: Budget): ByteReader | Fault {
  if (header.encrypted) return new Fault('unreadable', 'is encrypted; unpack the archive with its password first');
  const unpack = METHODS[header.method];
  if (!unpack) {
    return new Fault(
      'unreadable',
      `uses zip method ${header.method}, which is not supported; unpack the archive first`,
    );
  }
  const refusal = header.hasDescriptor ? undefined : budget.refuseSize(header.size);
  return refusal ?? budget.meter(verified(unpack(packed, budget), header, packed), packed);
}

async function* copy(packed: ByteReader): Chunks {
  for (let chunk = await packed.next(); chunk; chunk = await packed.next()) yield chunk;
}

async function* verified(content: Chunks, header: MemberHeader, packed: ByteReader): Chunks {
  let crc = 0;
  let damage: string | undefined;
  try {
    // Some writers give an empty file no packed bytes at all, whatever its method.
    if ((await packed.peek(1)).length > 0) {
      for await (const chunk of content) {
        crc = crc32(chunk, crc);
        yield chunk;
      }
    }
  } catch (error) {
    const { kind, message } = problemOf(error);
    if (kind === 'limit' || kind === 'unreadable') throw error;
    damage = message;
  }
  await packed.drain();
  if (packed.problem) throw new Fault(packed.problem.kind, packed.problem.message);
  // All packed bytes were there, so even data that seems to stop early is damaged rather than cut.
  if (damage) throw new Fault('corrupt', damage);
  if (crc !== header.crc) throw failedChecksum('zip');
}
