import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ByteReader, type Chunks } from '../../../src/sources/byte-reader.js';
import { readBundle } from '../../../src/sources/read-bundle.js';
import type { ReadOptions, SourceFile } from '../../../src/sources/types.js';
import { Unpacker } from '../../../src/sources/unpacker.js';
import { DEFAULT_LIMITS, type Limits } from '../../../src/support/limits.js';
import { scratchFolder } from '../../support/scratch.js';
import type { Contents } from './pack.js';

/** Records all that a bundle's reader hands out, and throws if it breaks the rules for sinks. */
export class Reading {
  name = '';
  files: SourceFile[] = [];
  readonly opened: { path: string; chunks: Buffer[]; whole?: boolean }[] = [];

  options(limits: Partial<Limits> = {}): ReadOptions {
    return {
      limits: { ...DEFAULT_LIMITS, ...limits },
      openText: ({ path }) => {
        this.assertAllEnded();
        const text: Reading['opened'][number] = { path, chunks: [] };
        this.opened.push(text);
        return {
          write: (chunk) => text.chunks.push(chunk),
          end: (whole) => {
            if (text.whole !== undefined) throw new Error(`${path} was ended twice`);
            text.whole = whole;
          },
        };
      },
    };
  }

  assertAllEnded(): void {
    const last = this.opened.at(-1);
    if (last && last.whole === undefined) throw new Error(`${last.path} is still open`);
  }

  get wholeTexts(): Record<string, string> {
    return this.texts(true);
  }

  get partialTexts(): Record<string, string> {
    return this.texts(false);
  }

  /** The kind of problem for each path that has one. */
  get problems(): Record<string, string> {
    return Object.fromEntries(this.files.flatMap(({ path, problem }) => (problem ? [[path, problem.kind]] : [])));
  }

  file(path: string): SourceFile | undefined {
    return this.files.find((file) => file.path === path);
  }

  private texts(whole: boolean): Record<string, string> {
    const texts = this.opened.filter((text) => text.whole === whole);
    return Object.fromEntries(texts.map(({ path, chunks }) => [path, Buffer.concat(chunks).toString()]));
  }
}

export function folderWith(contents: Contents): string {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export async function readPath(path: string, limits?: Partial<Limits>): Promise<Reading> {
  const reading = new Reading();
  Object.assign(reading, await readBundle(path, reading.options(limits)));
  reading.assertAllEnded();
  return reading;
}

export interface BytesOptions {
  name?: string;
  limits?: Partial<Limits>;
  chunkBytes?: number;
}

/** Reads bytes as the file that the user named, "input" by default, in chunks of a chosen size. */
export async function readBytes(content: Buffer | string, options: BytesOptions = {}): Promise<Reading> {
  const { name = 'input', limits, chunkBytes = 2 ** 20 } = options;
  const bytes = Buffer.from(content);
  async function* chunks(): Chunks {
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
  const reading = new Reading();
  const unpacker = new Unpacker(reading.options(limits));
  await unpacker.readNamedFile(name, new ByteReader(chunks()));
  reading.files = unpacker.files;
  reading.assertAllEnded();
  return reading;
}
