import { problemOf } from './fault.js';
import type { Problem } from './types.js';

export type Chunks = AsyncGenerator<Buffer, void, undefined>;

/** Large enough that work per chunk is negligible, small enough to stay in the processor's cache. */
export const CHUNK_BYTES = 2 ** 20;

const NO_BYTES: Buffer = Buffer.alloc(0);

/**
 * Pulls bytes on demand, with look-ahead. Bad input never throws here: every byte before the fault is delivered,
 * then the bytes end and `problem` says why.
 */
export class ByteReader {
  problem: Problem | undefined;
  /** Bytes consumed so far. */
  position = 0;
  /** Bytes pulled but not yet consumed. */
  ahead = NO_BYTES;
  private source: Chunks | undefined;
  private observer: ((chunk: Buffer) => void) | undefined;

  /** `unpacked` tells that these bytes came out of an archive, and so have been counted against the limit. */
  constructor(
    source: Chunks | Buffer,
    readonly unpacked = false,
  ) {
    if (Buffer.isBuffer(source)) this.ahead = source;
    else this.source = source;
  }

  /** Shows each byte not yet consumed to `observer`, exactly once. */
  observe(observer: (chunk: Buffer) => void): void {
    this.observer = observer;
    if (this.ahead.length > 0) observer(this.ahead);
  }

  /** All bytes ahead: at least `count`, unless they end sooner. */
  async peek(count: number): Promise<Buffer> {
    if (this.ahead.length >= count || !this.source) return this.ahead;
    const parts = this.ahead.length > 0 ? [this.ahead] : [];
    let length = this.ahead.length;
    while (length < count && this.source) {
      const chunk = await this.pull(this.source);
      if (chunk.length > 0) parts.push(chunk);
      length += chunk.length;
    }
    this.ahead = parts.length > 1 ? Buffer.concat(parts, length) : (parts[0] ?? NO_BYTES);
    return this.ahead;
  }

  /** Consumes up to `count` of the bytes that are already ahead. */
  take(count: number): Buffer {
    const all = this.ahead;
    if (count >= all.length) {
      this.ahead = NO_BYTES;
      this.position += all.length;
      return all;
    }
    this.ahead = all.subarray(count);
    this.position += count;
    return all.subarray(0, count);
  }

  /** Exactly `count` bytes, unless they end sooner. */
  async read(count: number): Promise<Buffer> {
    if (this.ahead.length < count) await this.peek(count);
    return this.take(count);
  }

  /** Whatever comes next, up to `most` bytes; undefined at the end. */
  async next(most = Number.POSITIVE_INFINITY): Promise<Buffer | undefined> {
    if (this.ahead.length === 0 && this.source) await this.peek(1);
    return this.ahead.length > 0 ? this.take(most) : undefined;
  }

  /** Gives back the unused end of what was last consumed. */
  unread(bytes: Buffer): void {
    this.ahead = this.ahead.length > 0 ? Buffer.concat([bytes, this.ahead]) : bytes;
    this.position -= bytes.length;
  }

  /** Consumes a run of zero bytes and returns its length. */
  async skipZeros(): Promise<number> {
    const start = this.position;
    while ((await this.peek(1))[0] === 0) this.take(leadingZeros(this.ahead));
    return this.position - start;
  }

  async drain(): Promise<void> {
    do this.take(this.ahead.length);
    while (this.source && (await this.peek(1)).length > 0);
  }

  /** Releases what the source holds, when it has not been read to its end. */
  async close(): Promise<void> {
    const source = this.source;
    this.source = undefined;
    if (source) await source.return();
  }

  private async pull(source: Chunks): Promise<Buffer> {
    let chunk: Buffer | undefined;
    try {
      const step = await source.next();
      if (!step.done) chunk = step.value;
    } catch (error) {
      this.problem = problemOf(error);
    }
    if (chunk) this.observer?.(chunk);
    else this.source = undefined;
    return chunk ?? NO_BYTES;
  }
}

const ZERO_PAGE = Buffer.alloc(16384);

function leadingZeros(bytes: Buffer): number {
  const page = ZERO_PAGE.length;
  let count = 0;
  while (count + page <= bytes.length && ZERO_PAGE.compare(bytes, count, count + page) === 0) count += page;
  while (count < bytes.length && bytes[count] === 0) count++;
  return count;
}
