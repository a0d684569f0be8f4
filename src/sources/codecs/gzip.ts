import type { ByteReader, Chunks } from '../byte-reader.js';
import { cutStream, damagedStream, failedChecksum } from '../fault.js';
import { crc32 } from './crc32.js';
import type { Decoder } from './decompress.js';
import { inflate } from './inflate.js';

const MAGIC_AND_METHOD = 0x1f8b08;
const FLAG = { headerCrc: 0x02, extra: 0x04, name: 0x08, comment: 0x10, reserved: 0xe0 };

/** The framing is read here, because zlib's gunzip drops its last megabyte when a checksum fails or junk follows. */
export const gzip: Decoder = {
  startsWith: (byte) => byte === 0x1f,

  async *decodeStream(input): Chunks {
    await skipHeader(input);
    let crc = 0;
    let size = 0;
    for await (const chunk of inflate(input, 'gzip')) {
      crc = crc32(chunk, crc);
      size += chunk.length;
      yield chunk;
    }
    const trailer = await readWhole(input, 8);
    if (trailer.readUInt32LE(0) !== crc || trailer.readUInt32LE(4) !== size % 2 ** 32) throw failedChecksum('gzip');
  },
};

async function skipHeader(input: ByteReader): Promise<void> {
  const fixed = await readWhole(input, 10);
  const flags = fixed.readUInt8(3);
  if (fixed.readUIntBE(0, 3) !== MAGIC_AND_METHOD || flags & FLAG.reserved) throw damagedStream('gzip');
  if (flags & FLAG.extra) await readWhole(input, (await readWhole(input, 2)).readUInt16LE(0));
  if (flags & FLAG.name) await skipString(input);
  if (flags & FLAG.comment) await skipString(input);
  if (flags & FLAG.headerCrc) await readWhole(input, 2);
}

async function skipString(input: ByteReader): Promise<void> {
  for (;;) {
    const ahead = await input.peek(1);
    if (ahead.length === 0) throw cutStream('gzip');
    const end = ahead.indexOf(0);
    input.take(end < 0 ? ahead.length : end + 1);
    if (end >= 0) return;
  }
}

async function readWhole(input: ByteReader, count: number): Promise<Buffer> {
  const bytes = await input.read(count);
  if (bytes.length < count) throw cutStream('gzip');
  return bytes;
}
