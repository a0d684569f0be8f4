import type { Budget } from '../budget.js';
import type { ByteReader } from '../byte-reader.js';
import type { Visit } from '../entry.js';
import { walkTar } from './tar.js';

export type ArchiveFormat = 'tar' | 'zip';

/** Visits each member in turn, then throws a Fault if the archive was not whole and sound. */
export async function walkArchive(
  format: ArchiveFormat,
  input: ByteReader,
  budget: Budget,
  visit: Visit,
): Promise<void> {
  const walk = format === 'tar' ? walkTar : (await import('./zip.js')).walkZip;
  await walk(input, budget, visit);
}
