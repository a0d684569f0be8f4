import { isUtf8 } from 'node:buffer';
import type { ByteReader } from '../byte-reader.js';
import { Fault } from '../fault.js';

/** The first four bytes of each kind of record, as a little-endian number. */
export const SIGNATURE = {
  member: 0x04034b50,
  descriptor: 0x08074b50,
  directoryEntry: 0x02014b50,
  zip64End: 0x06064b50,
  zip64Locator: 0x07064b50,
  end: 0x06054b50,
} as const;

const FLAG = { encrypted: 0x1, descriptor: 0x8 };
const EXTRA_FIELD = { zip64: 0x0001, unicodeName: 0x7075 };
const SEE_ZIP64 = 0xffffffff;
const UNIX_MODE = { typeMask: 0o170000, symbolicLink: 0o120000 };
const LARGEST_END_RECORD_BYTES = 2 ** 20;
const CP437_UPPER_HALF =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐' +
  '└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0';

export interface MemberHeader {
  name: string;
  /** The name as both the member and the directory spell it. */
  storedName: string;
  method: number;
  encrypted: boolean;
  zip64: boolean;
  /** When true, the checksum and sizes are not known until a descriptor after the data gives them. */
  hasDescriptor: boolean;
  crc: number;
  packedSize: number;
  size: number;
}

export interface DirectoryEntry {
  storedName: string;
  crc: number;
  isSymbolicLink: boolean;
}

export const cutDirectory = () => new Fault('cut', 'ends without the whole directory that closes a zip archive');
export const cutInMember = () => new Fault('cut', 'ends in the middle of a member');
export const damagedRecord = () => new Fault('corrupt', 'has a damaged zip header');

export async function peekSignature(input: ByteReader): Promise<number> {
  const ahead = await input.peek(4);
  if (ahead.length < 4) throw cutDirectory();
  return ahead.readUInt32LE(0);
}

export async function readMemberHeader(input: ByteReader): Promise<MemberHeader> {
  const fixed = await readWhole(input, 30, cutInMember);
  const name = await readWhole(input, fixed.readUInt16LE(26), cutInMember);
  const extra = await readWhole(input, fixed.readUInt16LE(28), cutInMember);
  const flags = fixed.readUInt16LE(6);
  const zip64 = extraField(extra, EXTRA_FIELD.zip64);
  const wideSizes = [0, 8].filter((at) => zip64 && at + 8 <= zip64.length).map((at) => zip64?.readBigUInt64LE(at));
  const sizeAt = (at: number, wide: bigint | undefined) => {
    const narrow = fixed.readUInt32LE(at);
    return narrow === SEE_ZIP64 && wide !== undefined ? Number(wide) : narrow;
  };
  return {
    name: decodeZipName(name, extra).replaceAll('\\', '/'),
    storedName: storedName(name),
    method: fixed.readUInt16LE(8),
    encrypted: (flags & FLAG.encrypted) !== 0,
    zip64: zip64 !== undefined,
    hasDescriptor: (flags & FLAG.descriptor) !== 0,
    crc: fixed.readUInt32LE(14),
    packedSize: sizeAt(18, wideSizes.at(-1)),
    size: sizeAt(22, wideSizes[0]),
  };
}

export async function readDirectoryEntry(input: ByteReader): Promise<DirectoryEntry> {
  const fixed = await readWhole(input, 46, cutDirectory);
  const name = await readWhole(input, fixed.readUInt16LE(28), cutDirectory);
  await readWhole(input, fixed.readUInt16LE(30) + fixed.readUInt16LE(32), cutDirectory);
  return {
    storedName: storedName(name),
    crc: fixed.readUInt32LE(16),
    isSymbolicLink: (fixed.readUInt16LE(40) & UNIX_MODE.typeMask) === UNIX_MODE.symbolicLink,
  };
}

/** Reads the records after the directory, and checks them against the number of entries that it had. */
export async function readEndRecords(input: ByteReader, entries: number): Promise<void> {
  if ((await peekSignature(input)) === SIGNATURE.zip64End) {
    const size = Number((await readWhole(input, 12, cutDirectory)).readBigUInt64LE(4));
    if (size > LARGEST_END_RECORD_BYTES) throw damagedRecord();
    await readWhole(input, size, cutDirectory);
  }
  if ((await peekSignature(input)) === SIGNATURE.zip64Locator) await readWhole(input, 20, cutDirectory);
  if ((await peekSignature(input)) !== SIGNATURE.end) throw damagedRecord();
  const end = await readWhole(input, 22, cutDirectory);
  const count = end.readUInt16LE(10);
  if (count !== 0xffff && count !== entries % 0x10000) throw damagedRecord();
  await readWhole(input, end.readUInt16LE(20), cutDirectory);
  await input.skipZeros();
  if (input.ahead.length > 0) throw new Fault('corrupt', 'has stray bytes after its zip directory');
}

async function readWhole(input: ByteReader, count: number, cut: () => Fault): Promise<Buffer> {
  const bytes = await input.read(count);
  if (bytes.length < count) throw cut();
  return bytes;
}

function extraField(extra: Buffer, id: number): Buffer | undefined {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) === id) return extra.subarray(at + 4, at + 4 + extra.readUInt16LE(at + 2));
  }
  return undefined;
}

function storedName(name: Buffer): string {
  return name.toString('latin1').replaceAll('\\', '/');
}

/** Many writers use UTF-8 without setting its flag, so the bytes decide. */
function decodeZipName(name: Buffer, extra: Buffer): string {
  const unicode = extraField(extra, EXTRA_FIELD.unicodeName)?.subarray(5);
  if (unicode?.length) return unicode.toString();
  if (isUtf8(name)) return name.toString();
  return Array.from(name, (byte) => CP437_UPPER_HALF[byte - 0x80] ?? String.fromCharCode(byte)).join('');
}
