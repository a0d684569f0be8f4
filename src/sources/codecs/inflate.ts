import { createInflateRaw, type InflateRaw, inflateRawSync } from 'node:zlib';
import { type ByteReader, CHUNK_BYTES, type Chunks } from '../byte-reader.js';
import { cutStream, damagedStream } from '../fault.js';

/** Up to these sizes, inflating in place is cheaper than a round trip to the thread pool. */
const SMALL = { packedBytes: 32 * 1024, bytes: 256 * 1024 };
/** zlib drops the output of the step in which it meets damage, so known damage is approached in small steps. */
const CAREFUL_STEP_BYTES = 64;

/** Inflates one raw deflate stream and consumes no byte after it. `format` names it in messages. */
export async function* inflate(input: ByteReader, format: string): Chunks {
  const start = (await input.peek(SMALL.packedBytes)).subarray(0, SMALL.packedBytes);
  // zlib allocates a whole chunk at once, however little it then fills.
  const chunkSize = Math.min(SMALL.packedBytes, 64 + start.length * 8);
  let small: { buffer: Buffer; engine: InflateRaw };
  try {
    // Node's typings do not know that `info` changes the result.
    small = inflateRawSync(start, { info: true, chunkSize, maxOutputLength: SMALL.bytes }) as unknown as typeof small;
  } catch (error) {
    const isDamaged = (error as NodeJS.ErrnoException).code === 'Z_DATA_ERROR';
    return yield* inflateOnThreadPool(input, format, isDamaged ? CAREFUL_STEP_BYTES : CHUNK_BYTES);
  }
  input.take(small.engine.bytesWritten);
  yield small.buffer;
}

async function* inflateOnThreadPool(input: ByteReader, format: string, stepBytes: number): Chunks {
  const inflater = createInflateRaw({ chunkSize: CHUNK_BYTES });
  let wake = () => {};
  let failure: NodeJS.ErrnoException | undefined;
  let hungry = true;
  let offered = 0;
  let lastOffer: Buffer | undefined;
  inflater.on('readable', () => wake());
  inflater.on('end', () => wake());
  inflater.on('error', (error) => {
    failure = error;
    wake();
  });

  const feed = async () => {
    hungry = false;
    lastOffer = await input.next(stepBytes);
    if (!lastOffer) return void inflater.end();
    offered += lastOffer.length;
    inflater.write(lastOffer, (error) => {
      // zlib leaves input unused only when the stream has ended.
      hungry = !error && inflater.bytesWritten === offered;
      wake();
    });
  };

  try {
    while (!inflater.readableEnded) {
      // Reading and feeding both start zlib's next step, which then runs while the consumer works on this chunk.
      const chunk: Buffer | null = inflater.read();
      const wasHungry = hungry;
      if (hungry) await feed();
      if (chunk) yield chunk;
      else if (failure) throw failure.code === 'Z_BUF_ERROR' ? cutStream(format) : damagedStream(format);
      else if (!wasHungry) await new Promise<void>((resolve) => (wake = resolve));
    }
    const unused = offered - inflater.bytesWritten;
    if (lastOffer && unused > 0) input.unread(lastOffer.subarray(-unused));
  } finally {
    inflater.destroy();
  }
}
