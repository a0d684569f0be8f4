import { decodeName } from '../names.js';

export const BLOCK_BYTES = 512;

const NAME = { start: 0, end: 100 };
const SIZE = { start: 124, end: 136 };
const CHECKSUM = { start: 148, end: 156 };
const TYPE_AT = 156;
const MAGIC = { start: 257, end: 265 };
const PREFIX = { start: 345, end: 500 };
const SPACE = 0x20;
const DIGIT_ZERO = 0x30;
const BASE_256_MARK = 0x80;

type Field = typeof NAME;

export interface TarHeader {
  name: string;
  size: number;
  /** The type flag as written, such as "0" for a file and "5" for a folder. */
  type: string;
}

/** Undefined when the block is not a sound header. */
export function parseHeader(block: Buffer): TarHeader | undefined {
  const size = numberIn(block, SIZE);
  if (!isSize(size) || numberIn(block, CHECKSUM) !== checksumOf(block)) return undefined;
  // GNU tar has other magic than POSIX, and keeps times where POSIX keeps the start of a long name.
  const hasPrefix = block[PREFIX.start] !== 0 && magicOf(block).startsWith('ustar\0');
  const name = hasPrefix ? `${textIn(block, PREFIX)}/${textIn(block, NAME)}` : textIn(block, NAME);
  return { name, size, type: String.fromCharCode(block[TYPE_AT] || DIGIT_ZERO) };
}

export function isSize(size: number): boolean {
  return Number.isInteger(size) && size >= 0;
}

export function startsLikeTar(head: Buffer): boolean {
  if (head.length < MAGIC.end) return false;
  if (/^ustar(?:\0| {2}\0)/.test(magicOf(head))) return true;
  // The v7 format has no magic, and is known by its checksum alone.
  return head.length >= BLOCK_BYTES && head[NAME.end - 1] === 0 && parseHeader(head) !== undefined;
}

function magicOf(block: Buffer): string {
  return block.toString('latin1', MAGIC.start, MAGIC.end);
}

function textIn(block: Buffer, { start, end }: Field): string {
  let at = start;
  let allBits = 0;
  for (; at < end && block[at] !== 0; at++) allBits |= block[at] as number;
  return allBits < 0x80 ? block.toString('latin1', start, at) : decodeName(block.subarray(start, at));
}

/** Octal, or base 256 for what octal cannot hold. NaN when it is neither. */
function numberIn(block: Buffer, { start, end }: Field): number {
  if (block[start] === BASE_256_MARK) return block.subarray(start + 1, end).reduce((sum, byte) => sum * 256 + byte, 0);
  let at = start;
  let value = 0;
  while (at < end && block[at] === SPACE) at++;
  for (; at < end && block[at] !== 0 && block[at] !== SPACE; at++) {
    const digit = (block[at] as number) - DIGIT_ZERO;
    value = digit >= 0 && digit < 8 ? value * 8 + digit : Number.NaN;
  }
  return value;
}

/** The sum of all bytes, with those of the checksum itself taken as spaces. */
function checksumOf(block: Buffer): number {
  let sum = SPACE * (CHECKSUM.end - CHECKSUM.start);
  for (let at = 0; at < CHECKSUM.start; at++) sum += block[at] as number;
  for (let at = CHECKSUM.end; at < BLOCK_BYTES; at++) sum += block[at] as number;
  return sum;
}

/** Reads records of the form "<length> <key>=<value>\n". Undefined when one is malformed. */
export function parsePaxRecords(body: Buffer): Map<string, string> | undefined {
  const records = new Map<string, string>();
  for (let start = 0; start < body.length && body[start] !== 0; ) {
    const space = body.indexOf(' ', start);
    const equals = body.indexOf('=', space);
    const end = start + Number(body.toString('latin1', start, space));
    if (!(start < space && space < equals && equals < end && body[end - 1] === 0x0a)) return undefined;
    records.set(body.toString('latin1', space + 1, equals), decodeName(body.subarray(equals + 1, end - 1)));
    start = end;
  }
  return records;
}
