import xxhash from 'xxhash-wasm';
import type { ByteReader, Chunks } from '../byte-reader.js';
import { cutStream, damagedStream, Fault, failedChecksum } from '../fault.js';
import type { Decoder } from './decompress.js';
import { BlockDecoder, FRAME_MAGIC, LARGEST_BLOCK_BYTES } from './zstd-block-decoder.js';

const SKIPPABLE_MAGIC = 0x184d2a50;
const FLAG = { singleSegment: 0x20, checksum: 0x04 };
const BLOCK_HEADER_BYTES = 3;
const REPEATED_BYTE_BLOCK = 1;
/** The zstd program has the same ceiling, unless it is told otherwise. */
const LARGEST_WINDOW_BYTES = 128 * 2 ** 20;

let sharedHasher: ReturnType<typeof xxhash> | undefined;

/** fzstd ignores checksums and unpacks all that it is given at once, so frames are taken apart here. */
export const zstd: Decoder = {
  startsWith: (byte) => byte === (FRAME_MAGIC & 0xff) || (byte & 0xf0) === (SKIPPABLE_MAGIC & 0xf0),

  async *decodeStream(input): Chunks {
    const magic = (await readWhole(input, 4)).readUInt32LE(0);
    if ((magic & ~0xf) === SKIPPABLE_MAGIC) return await skipFrame(input);
    if (magic !== FRAME_MAGIC) throw damagedStream('zstd');
    const header = await readFrameHeader(input);
    sharedHasher ??= xxhash();
    const hash = (await sharedHasher).create64();
    let size = 0;
    for await (const block of decodeBlocks(input, header.windowBytes)) {
      if (header.hasChecksum) hash.update(block);
      size += block.length;
      yield block;
    }
    if (header.size !== undefined && header.size !== size) throw damagedStream('zstd');
    if (!header.hasChecksum) return;
    if ((await readWhole(input, 4)).readUInt32LE(0) !== Number(hash.digest() & 0xffffffffn))
      throw failedChecksum('zstd');
  },
};

async function skipFrame(input: ByteReader): Promise<void> {
  for (let left = (await readWhole(input, 4)).readUInt32LE(0); left > 0; ) {
    const chunk = await input.next(left);
    if (!chunk) throw cutStream('zstd');
    left -= chunk.length;
  }
}

async function readFrameHeader(
  input: ByteReader,
): Promise<{ hasChecksum: boolean; windowBytes: number; size?: number }> {
  const flags = await readNumber(input, 1);
  const singleSegment = (flags & FLAG.singleSegment) !== 0;
  const window = singleSegment ? undefined : await readNumber(input, 1);
  const dictionary = await readNumber(input, [0, 1, 2, 4][flags & 3] ?? 0);
  const sizeBytes = [Number(singleSegment), 2, 4, 8][flags >> 6] ?? 0;
  const size = (await readNumber(input, sizeBytes)) + (sizeBytes === 2 ? 256 : 0);
  const declaredWindow = window === undefined ? size : 2 ** (7 + (window >> 3)) * (8 + (window & 7));
  const windowBytes = sizeBytes > 0 ? Math.min(declaredWindow, size) : declaredWindow;
  if (dictionary !== 0 || windowBytes > LARGEST_WINDOW_BYTES) {
    throw new Fault('unreadable', 'needs a zstd dictionary or a window above 128 MiB; unpack it first');
  }
  return { hasChecksum: (flags & FLAG.checksum) !== 0, windowBytes, size: sizeBytes > 0 ? size : undefined };
}

async function* decodeBlocks(input: ByteReader, windowBytes: number): Chunks {
  let blockHeader = await readWhole(input, BLOCK_HEADER_BYTES);
  let decoder: BlockDecoder | undefined;
  for (let isLast = false; !isLast; ) {
    const fields = blockHeader.readUIntLE(0, BLOCK_HEADER_BYTES);
    if (fields >> 3 > LARGEST_BLOCK_BYTES) throw damagedStream('zstd');
    isLast = (fields & 1) === 1;
    const bodyBytes = ((fields >> 1) & 3) === REPEATED_BYTE_BLOCK ? 1 : fields >> 3;
    const wanted = bodyBytes + (isLast ? 0 : BLOCK_HEADER_BYTES);
    const bytes = await input.read(wanted);
    if (bytes.length < bodyBytes) throw cutStream('zstd');
    let blocks: Buffer[];
    try {
      decoder ??= new BlockDecoder(windowBytes, blockHeader);
      blocks = decoder.decode(bytes, isLast);
    } catch {
      throw damagedStream('zstd');
    }
    yield* blocks;
    if (bytes.length < wanted) throw cutStream('zstd');
    blockHeader = bytes.subarray(bodyBytes);
  }
}

async function readNumber(input: ByteReader, count: number): Promise<number> {
  return (await readWhole(input, count)).reduceRight((value, byte) => value * 256 + byte, 0);
}

async function readWhole(input: ByteReader, count: number): Promise<Buffer> {
  const bytes = await input.read(count);
  if (bytes.length < count) throw cutStream('zstd');
  return bytes;
}
