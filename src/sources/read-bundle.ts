import { accessSync, constants, createReadStream, openSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { InputError } from '../support/errors.js';
import { ByteReader, type Chunks } from './byte-reader.js';
import { fileChunks, pipeChunks, systemReason } from './disk.js';
import type { Entry } from './entry.js';
import { problemOf } from './fault.js';
import { walkFolder } from './folder.js';
import type { ReadOptions, SourceBundle } from './types.js';
import { Unpacker } from './unpacker.js';

/** Streams every text file of a folder, an archive, a loose file or stdin (`-`) to `options.openText`. */
export async function readBundle(path: string, options: ReadOptions): Promise<SourceBundle> {
  const name = path === '-' ? 'stdin' : basename(resolve(path)) || path;
  const input = openInput(path);
  const unpacker = new Unpacker(options);
  if ('folder' in input) await readFolder(input.folder, unpacker);
  else await unpacker.readNamedFile(name, new ByteReader(input.file));
  return { name, files: unpacker.files.sort((a, b) => (a.path < b.path ? -1 : Number(a.path > b.path))) };
}

function openInput(path: string): { folder: Iterable<Entry> } | { file: Chunks } {
  if (path === '-') return { file: pipeChunks(process.stdin) };
  let reason = 'it is a device or a socket';
  try {
    const stats = statSync(path);
    accessSync(path, constants.R_OK);
    if (stats.isDirectory()) return { folder: walkFolder(path) };
    if (stats.isFile()) return { file: fileChunks(() => openSync(path, 'r')) };
    if (stats.isFIFO()) return { file: pipeChunks(createReadStream(path)) };
  } catch (error) {
    reason = systemReason(error);
  }
  throw new InputError(`Cannot read ${path} (${reason}): expected a folder, an archive, a file, or - for stdin.`);
}

async function readFolder(entries: Iterable<Entry>, unpacker: Unpacker): Promise<void> {
  for (const entry of entries) {
    try {
      await unpacker.readEntry(entry, '', 0);
    } catch (error) {
      // No archive can carry the problem, so the first file left out stands for all that follow it.
      const form = 'not read, nor are the files after it';
      unpacker.files.push({
        path: entry.name,
        bytes: 0,
        sha256: '',
        content: 'skipped',
        form,
        problem: problemOf(error),
      });
      return;
    }
  }
}
