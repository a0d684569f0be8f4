import headers from 'tar-stream/headers.js';
import { decodeName } from '../names.js';

export const BLOCK_BYTES = 512;

const CHECKSUM_AT = 148;
const TYPE_AT = 156;
const MAGIC_AT = 257;

export interface TarHeader {
  name: string;
  size: number;
  /** The type flag as written, such as "0" for a file and "5" for a folder. */
  type: string;
}

/** Undefined when the block is not a sound header. */
export function parseHeader(block: Buffer): TarHeader | undefined {
  let header: ReturnType<typeof headers.decode>;
  try {
    header = headers.decode(block, 'latin1', true);
  } catch {
    return undefined;
  }
  if (!header || !isSize(header.size)) return undefined;
  const name = /[\x80-\xff]/.test(header.name) ? decodeName(Buffer.from(header.name, 'latin1')) : header.name;
  return { name, size: header.size, type: String.fromCharCode(block[TYPE_AT] || 0x30) };
}

export function isSize(size: number | null): size is number {
  return size !== null && Number.isInteger(size) && size >= 0;
}

export function startsLikeTar(head: Buffer): boolean {
  if (head.length < MAGIC_AT) return false;
  if (/^ustar(?:\0| {2}\0)/.test(head.toString('latin1', MAGIC_AT, MAGIC_AT + 8))) return true;
  // The v7 format has no magic, and is known by its checksum alone.
  const hasChecksum = /^ *[0-7]+ ?\0/.test(head.toString('latin1', CHECKSUM_AT, TYPE_AT));
  return hasChecksum && head.length >= BLOCK_BYTES && parseHeader(head.subarray(0, BLOCK_BYTES)) !== undefined;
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
