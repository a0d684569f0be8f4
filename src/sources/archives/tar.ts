import type { Budget } from '../budget.js';
import { ByteReader } from '../byte-reader.js';
import { SKIPPED_FORMS, type SkippedEntry, type Visit } from '../entry.js';
import { Fault, problemOf } from '../fault.js';
import { decodeName } from '../names.js';
import { slice } from './slice.js';
import { BLOCK_BYTES, isSize, parseHeader, parsePaxRecords, type TarHeader } from './tar-header.js';

/** Long names and PAX records are held in memory. */
const LARGEST_EXTENSION_BYTES = 2 ** 20;
const GNU_SPARSE_CONTINUES_AT = { header: 482, map: 504 };

const SPECIAL_FILES: Readonly<Record<string, string>> = {
  '1': SKIPPED_FORMS.hardLink,
  '2': SKIPPED_FORMS.symbolicLink,
  '3': SKIPPED_FORMS.device,
  '4': SKIPPED_FORMS.device,
  '6': SKIPPED_FORMS.pipe,
};
/** Long name, long link target, PAX for the next member (two spellings), PAX for all members, volume label. */
const EXTENSION_TYPES = 'LKxXgV';
const SPARSE_TYPE = 'S';
const SPARSE_PROBLEM = { kind: 'unreadable', message: 'is stored as a sparse file; unpack the archive first' } as const;

const cutInMember = () => new Fault('cut', 'ends in the middle of a member');
const damagedHeader = () => new Fault('corrupt', 'has a damaged tar header');

/** Reads ustar, GNU, PAX and v7 archives. A member that lies within one chunk costs no copy and no stream. */
export async function walkTar(input: ByteReader, budget: Budget, visit: Visit): Promise<void> {
  for (let header = await nextMember(input, budget); header; header = await nextMember(input, budget)) {
    const { name, size } = header;
    const refusal = budget.refuseSize(size);
    if (refusal) {
      await visit({ name, problem: problemOf(refusal) });
      throw refusal;
    }
    if (size === 0 && isFolder(header)) {
      budget.countHeader();
      continue;
    }
    const content = openMember(input, size, budget);
    if (isFolder(header)) budget.countHeader();
    else await visit(whySkipped(header) ?? { name, content });
    if (content.position < size) await content.drain();
    if (content.problem?.kind === 'limit') throw new Fault('limit', content.problem.message);
    const padding = paddingAfter(size);
    if (content.problem || (padding > 0 && (await input.read(padding)).length < padding)) throw cutInMember();
  }
}

function openMember(input: ByteReader, size: number, budget: Budget): ByteReader {
  if (!input.unpacked) return budget.meter(slice(input, size), input);
  return new ByteReader(input.ahead.length >= size ? input.take(size) : slice(input, size), true);
}

function isFolder({ type, name }: TarHeader): boolean {
  return type === '5' || type === 'D' || (type === '0' && name.endsWith('/'));
}

function whySkipped({ type, name }: TarHeader): SkippedEntry | undefined {
  if (type === SPARSE_TYPE) return { name, problem: { ...SPARSE_PROBLEM } };
  const form = SPECIAL_FILES[type];
  return form ? { name, form } : undefined;
}

function paddingAfter(size: number): number {
  return (BLOCK_BYTES - (size % BLOCK_BYTES)) % BLOCK_BYTES;
}

/** The next member's header with its extensions applied, or undefined at a proper end. */
async function nextMember(input: ByteReader, budget: Budget): Promise<TarHeader | undefined> {
  let overrides: Partial<TarHeader> | undefined;
  for (;;) {
    if (input.ahead.length < BLOCK_BYTES) await input.peek(BLOCK_BYTES);
    if (!input.ahead[0] && (await skipEndMarker(input))) return undefined;
    const block = input.take(BLOCK_BYTES);
    if (block.length < BLOCK_BYTES) throw cutInMember();
    const header = parseHeader(block);
    if (!header) throw damagedHeader();
    if (EXTENSION_TYPES.includes(header.type)) {
      budget.countHeader();
      overrides = { ...overrides, ...(await readExtension(input, header)) };
      continue;
    }
    if (header.type === SPARSE_TYPE) await skipSparseMap(input, block);
    // Some writers give a folder its size on disk, though no bytes follow.
    if (header.type === '5') header.size = 0;
    return overrides ? { ...header, ...overrides } : header;
  }
}

/** True at the end of the input. More may follow the marker, when archives were joined with `cat`. */
async function skipEndMarker(input: ByteReader): Promise<boolean> {
  const zeros = await input.skipZeros();
  const atEnd = (await input.peek(BLOCK_BYTES)).length === 0;
  if (zeros >= 2 * BLOCK_BYTES && (atEnd || zeros % BLOCK_BYTES === 0)) return atEnd;
  throw atEnd ? new Fault('cut', 'ends without the marker that closes a tar archive') : damagedHeader();
}

async function readExtension(input: ByteReader, { type, size }: TarHeader): Promise<Partial<TarHeader>> {
  if (size > LARGEST_EXTENSION_BYTES) throw damagedHeader();
  const padded = await input.read(size + paddingAfter(size));
  if (padded.length < size + paddingAfter(size)) throw cutInMember();
  const body = padded.subarray(0, size);
  if (type === 'L') return { name: decodeName(body.includes(0) ? body.subarray(0, body.indexOf(0)) : body) };
  return type === 'x' || type === 'X' ? paxOverrides(body) : {};
}

function paxOverrides(body: Buffer): Partial<TarHeader> {
  const records = parsePaxRecords(body);
  if (!records) throw damagedHeader();
  const overrides: Partial<TarHeader> = {};
  const name = records.get('GNU.sparse.name') ?? records.get('path');
  if (name) overrides.name = name;
  if (records.has('GNU.sparse.major') || records.has('GNU.sparse.size')) overrides.type = SPARSE_TYPE;
  if (records.get('size')) {
    overrides.size = Number(records.get('size'));
    if (!isSize(overrides.size)) throw damagedHeader();
  }
  return overrides;
}

async function skipSparseMap(input: ByteReader, header: Buffer): Promise<void> {
  let continues = header[GNU_SPARSE_CONTINUES_AT.header];
  while (continues) continues = (await input.read(BLOCK_BYTES))[GNU_SPARSE_CONTINUES_AT.map];
}
