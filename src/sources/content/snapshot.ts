import { createHash } from 'node:crypto';
import type { ByteReader } from '../byte-reader.js';

const BOLT = { magicAt: 16, magic: 0xed0cdaed, versionAt: 20, version: 2 };
/** etcd appends the database's SHA-256, and tells that it is there by the size alone. */
const TRAILER = { bytes: 32, sizeModulus: 512 };

const WRAPPERS = /(?:\.(?:zip|part|gz|xz|zst|bz2)){1,3}$/;
const UNFINISHED = /\.part(?:\.(?:zip|gz|xz|zst|bz2))?$/;

export function hasBoltMagic(head: Buffer): boolean {
  return head.length >= BOLT.versionAt + 4 && head.readUInt32LE(BOLT.magicAt) === BOLT.magic;
}

export function hasSnapshotName(path: string): boolean {
  const name = path
    .slice(path.lastIndexOf('/') + 1)
    .toLowerCase()
    .replace(WRAPPERS, '');
  // logrotate can also end a name with the time in seconds, and its logs are often empty.
  if (/\.log\b|-20\d{6}-\d{10}$/.test(name) && !/snapshot|on-demand/.test(name)) return false;
  if (/-1\d{9}$/.test(name)) return true;
  // From 2033 on, seconds look like a date and an hour, so the rest of the name must agree.
  return /snapshot|etcd|on-demand/.test(name) && /(?:-2\d{9}|\.db|\.snap|\.snapshot)$/.test(name);
}

/** What is wrong with a file that is named like a snapshot but is no bolt database. */
export function faultOfNonDatabase(path: string, input: ByteReader): string {
  if (input.problem) return 'could not be read whole';
  if (input.position === 0) return 'is empty';
  return faultOfName(path) ?? 'does not begin like an etcd database';
}

/** Reads a bolt database to its end. Undefined when it is some other database, and not meant as a snapshot. */
export async function verifyDatabase(path: string, input: ByteReader): Promise<{ fault?: string } | undefined> {
  const version = input.ahead.readUInt32LE(BOLT.versionAt);
  const matchesTrailer = await endsWithOwnHash(input);
  const hasTrailer = input.position % TRAILER.sizeModulus === TRAILER.bytes;
  if (!hasTrailer && !hasSnapshotName(path)) return undefined;
  if (input.problem) return { fault: 'could not be read whole' };
  const nameFault = faultOfName(path);
  if (nameFault) return { fault: nameFault };
  if (version !== BOLT.version) return { fault: `has database version ${version}, where etcd writes ${BOLT.version}` };
  if (!hasTrailer) return { fault: 'has no checksum at its end, so it is cut short or a plain copy of the database' };
  return matchesTrailer ? {} : { fault: 'fails its checksum' };
}

function faultOfName(path: string): string | undefined {
  return UNFINISHED.test(path) ? 'is unfinished, as its name ends in .part' : undefined;
}

async function endsWithOwnHash(input: ByteReader): Promise<boolean> {
  const hash = createHash('sha256');
  while ((await input.peek(TRAILER.bytes + 1)).length > TRAILER.bytes) {
    hash.update(input.take(input.ahead.length - TRAILER.bytes));
  }
  return hash.digest().equals(input.take(TRAILER.bytes));
}
