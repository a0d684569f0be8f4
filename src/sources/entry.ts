import type { ByteReader } from './byte-reader.js';
import type { Problem } from './types.js';

/** One thing in a folder or an archive, other than a folder. */
export type Entry = ReadableEntry | SkippedEntry;

export interface ReadableEntry {
  name: string;
  content: ByteReader;
}

export interface SkippedEntry {
  name: string;
  content?: undefined;
  form?: string;
  problem?: Problem;
}

/** Reads an entry's content to its end. Throws a Fault when the bundle may have no more entries. */
export type Visit = (entry: Entry) => Promise<void>;

export const SKIPPED_FORMS = {
  symbolicLink: 'symbolic link, not followed',
  hardLink: 'hard link, not followed',
  pipe: 'named pipe',
  device: 'device or socket',
  macMetadata: 'macOS metadata',
} as const;
