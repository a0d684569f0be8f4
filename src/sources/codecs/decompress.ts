import { inBatches } from '../batches.js';
import type { Budget } from '../budget.js';
import type { ByteReader, Chunks } from '../byte-reader.js';
import { Fault } from '../fault.js';
import { gzip } from './gzip.js';

export type Codec = 'gzip' | 'xz' | 'zstd' | 'bzip2';

export interface Decoder {
  /** Whether a stream can begin with this byte. */
  startsWith(byte: number): boolean;
  /** Decodes and checks at least one stream, and consumes no byte after the last that it decodes. */
  decodeStream(input: ByteReader): Chunks;
}

const DECODERS: Readonly<Record<Codec, () => Promise<Decoder>>> = {
  gzip: async () => gzip,
  xz: async () => (await import('./xz.js')).xz,
  zstd: async () => (await import('./zstd.js')).zstd,
  bzip2: async () => (await import('./bzip2.js')).bzip2,
};

/** Decodes all of `input`: each format allows several streams in a row, and tapes and `dd` pad them with zeros. */
export function decompress(codec: Codec, input: ByteReader, budget: Budget): Chunks {
  const pieces = decodeStreams(codec, input, budget);
  // zlib's chunks are large already, and joining the odd small one would copy its neighbour.
  return codec === 'gzip' ? pieces : inBatches(pieces);
}

async function* decodeStreams(codec: Codec, input: ByteReader, budget: Budget): Chunks {
  const decoder = await DECODERS[codec]();
  for (;;) {
    yield* decoder.decodeStream(input);
    await input.skipZeros();
    const nextByte = input.ahead[0];
    if (nextByte === undefined) break;
    if (!decoder.startsWith(nextByte)) throw new Fault('corrupt', `has stray bytes after its ${codec} data`);
    budget.countHeader();
  }
  if (input.problem) throw new Fault(input.problem.kind, input.problem.message);
}
