import library from 'unbzip2-stream/lib/bzip2.js';
import { type ByteReader, CHUNK_BYTES, type Chunks } from '../byte-reader.js';
import { cutStream, damagedStream } from '../fault.js';
import type { Decoder } from './decompress.js';

/** A block holds 900,000 bytes at most, and packing makes none much larger. */
const LARGEST_PACKED_BLOCK_BYTES = 1_200_000;
const BLOCK_SIZE_UNIT = 100_000;

/**
 * The library is driven a block at a time. Its stream wrapper unpacks all that it is given at once, into arrays of
 * numbers, so that a few hundred bytes can fill the heap.
 */
export const bzip2: Decoder = {
  startsWith: (byte) => byte === 0x42,

  async *decodeStream(input): Chunks {
    const bits = new BitReader(input);
    const blockSize = (await bits.run((read) => library.header(read))) * BLOCK_SIZE_UNIT;
    const work = new Int32Array(blockSize);
    for (let crc: number | null = 0; crc !== null; ) {
      const crcSoFar: number = crc;
      const output = new ByteCollector();
      crc = await bits.run((read) => library.decompress(read, (byte) => output.add(byte), work, blockSize, crcSoFar));
      yield* output.chunks();
    }
  },
};

class BitReader {
  private bytes: Buffer = Buffer.alloc(0);
  private next = 0;
  /** The low `count` bits of `pending` are read from `bytes` but not yet handed out. */
  private pending = 0;
  private count = 0;

  constructor(private readonly input: ByteReader) {}

  /** Runs one synchronous step of the library, with enough bytes at hand for a whole block. */
  async run<Result>(step: (read: (count: number | null) => number) => Result): Promise<Result> {
    this.bytes = await this.input.peek(LARGEST_PACKED_BLOCK_BYTES);
    this.next = 0;
    try {
      return step((count) => this.read(count ?? this.count));
    } catch {
      const ranOut = this.next > this.bytes.length && this.bytes.length < LARGEST_PACKED_BLOCK_BYTES;
      throw ranOut ? cutStream('bzip2') : damagedStream('bzip2');
    } finally {
      this.input.take(this.next);
    }
  }

  private read(count: number): number {
    if (count > 24) return (this.read(count - 16) << 16) | this.read(16);
    while (this.count < count) {
      const byte = this.bytes[this.next++];
      if (byte === undefined) throw new RangeError('out of input');
      this.pending = (this.pending << 8) | byte;
      this.count += 8;
    }
    this.count -= count;
    return (this.pending >>> this.count) & ((1 << count) - 1);
  }
}

class ByteCollector {
  private readonly full: Buffer[] = [];
  private current = Buffer.allocUnsafe(CHUNK_BYTES / 4);
  private length = 0;

  add(byte: number): void {
    if (this.length === this.current.length) {
      this.full.push(this.current);
      this.current = Buffer.allocUnsafe(this.length);
      this.length = 0;
    }
    this.current[this.length++] = byte;
  }

  chunks(): Buffer[] {
    return [...this.full, this.current.subarray(0, this.length)];
  }
}
