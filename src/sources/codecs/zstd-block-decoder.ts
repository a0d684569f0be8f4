import { Decompress } from 'fzstd';

export const FRAME_MAGIC = 0xfd2fb528;
export const LARGEST_BLOCK_BYTES = 128 * 1024;

/** Announces a dictionary number and a size, both left zero, to reach the 18 bytes that fzstd waits for. */
const LONGEST_HEADER = { flags: 0xc3, bytes: 18 };

/**
 * Decodes the blocks of one frame with fzstd, but keeps the window of earlier output itself. fzstd shifts its whole
 * window after every block, which makes a file from `zstd --long` a hundred times slower to read.
 */
export class BlockDecoder {
  private readonly decoder = new Decompress((block) => this.keep(block));
  private readonly decoded: Buffer[] = [];
  private readonly windowBytes: number;
  /** The window is the `windowBytes` before `end`. It slides through the spare room, and is moved only at its end. */
  private readonly history: Uint8Array;
  private end: number;

  constructor(neededWindowBytes: number, firstBlockHeader: Buffer) {
    const windowLog = Math.ceil(Math.log2(Math.max(neededWindowBytes, LARGEST_BLOCK_BYTES)));
    this.windowBytes = 2 ** windowLog;
    this.history = new Uint8Array(this.windowBytes + Math.max(this.windowBytes / 2, LARGEST_BLOCK_BYTES));
    this.end = this.windowBytes;
    const header = Buffer.alloc(LONGEST_HEADER.bytes);
    header.writeUInt32LE(FRAME_MAGIC);
    header[4] = LONGEST_HEADER.flags;
    header[5] = (windowLog - 10) << 3;
    this.decoder.push(Buffer.concat([header, firstBlockHeader]));
  }

  /** Takes a block's body and the next block's header: given exactly whole blocks, fzstd never frees its input. */
  decode(bytes: Buffer, isLast: boolean): Buffer[] {
    this.lendWindow(this.history.subarray(this.end - this.windowBytes, this.end));
    this.decoder.push(bytes, isLast);
    return this.decoded.splice(0);
  }

  private keep(block: Uint8Array): void {
    if (this.end + block.length > this.history.length) {
      this.history.copyWithin(0, this.end - this.windowBytes, this.end);
      this.end = this.windowBytes;
    }
    this.history.set(block, this.end);
    this.end += block.length;
    this.decoded.push(Buffer.from(block.buffer, block.byteOffset, block.length));
    // fzstd now shifts the block into its window, which changes nothing when the two are the same.
    this.lendWindow(block);
  }

  private lendWindow(window: Uint8Array): void {
    const frame = (this.decoder as unknown as { s: { w: Uint8Array } | number }).s;
    if (typeof frame === 'object') frame.w = window;
  }
}
