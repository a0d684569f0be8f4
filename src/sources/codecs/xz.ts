import library from 'xz-decompress';
import type { Chunks } from '../byte-reader.js';
import { cutStream, damagedStream, Fault } from '../fault.js';
import type { Decoder } from './decompress.js';

/**
 * The library's stream class holds a process-wide lock, so an xz inside an xz would wait forever. Its WebAssembly
 * decoder (XZ Embedded) is driven directly instead. That reads joined streams as one, and ends when offered nothing.
 */
interface Engine {
  memory: { buffer: ArrayBuffer };
  create_context(): number;
  destroy_context(context: number): void;
  supply_input(context: number, length: number): void;
  get_next_output(context: number): number;
}

const loader = library.XzReadableStream as unknown as {
  _getModuleInstance(): Promise<void>;
  _moduleInstance: { exports: Engine };
};

/** The 32-bit fields of a context. */
const FIELD = { capacity: 0, input: 1, inputUsed: 2, inputLength: 3, output: 4, outputLength: 5 };
const STATUS = { ok: 0, end: 1, unsupportedCheck: 2, noMemory: 3, memoryLimit: 4, unsupportedOptions: 6 };
const UNSUPPORTED = [STATUS.unsupportedCheck, STATUS.noMemory, STATUS.memoryLimit, STATUS.unsupportedOptions];

let sharedEngine: Promise<Engine> | undefined;

export const xz: Decoder = {
  startsWith: (byte) => byte === 0xfd,

  async *decodeStream(input): Chunks {
    sharedEngine ??= loader._getModuleInstance().then(() => loader._moduleInstance.exports);
    const engine = await sharedEngine;
    const context = engine.create_context();
    // Views are made afresh each time, since any context can grow the memory and so detach them.
    const fields = () => new Uint32Array(engine.memory.buffer, context, 6);
    const field = (index: number) => fields()[index] ?? 0;
    const memoryAt = (pointer: number, length: number) => new Uint8Array(engine.memory.buffer, field(pointer), length);
    try {
      for (;;) {
        const offer = (await input.peek(1)).subarray(0, field(FIELD.capacity));
        memoryAt(FIELD.input, offer.length).set(offer);
        engine.supply_input(context, offer.length);
        const status = engine.get_next_output(context);
        const output = Buffer.from(memoryAt(FIELD.output, field(FIELD.outputLength)));
        fields()[FIELD.outputLength] = 0;
        input.take(field(FIELD.inputUsed));
        yield output;
        if (status === STATUS.end) return;
        if (UNSUPPORTED.includes(status)) {
          throw new Fault('unreadable', 'uses xz options that are not supported; unpack it first');
        }
        if (offer.length === 0 && output.length === 0) throw cutStream('xz');
        if (status !== STATUS.ok) throw damagedStream('xz');
      }
    } finally {
      engine.destroy_context(context);
    }
  },
};
