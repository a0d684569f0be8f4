import { buffer } from 'node:stream/consumers';
import { deflateRawSync } from 'node:zlib';
import tarStream, { type Headers } from 'tar-stream';
import { portableCrc32 } from '../../../src/sources/codecs/crc32.js';

export type Contents = Record<string, string | Buffer>;

export function tar(contents: Contents): Promise<Buffer> {
  return tarOf(Object.entries(contents).map(([name, content]) => ({ name, content })));
}

export function tarOf(members: (Headers & { content?: string | Buffer })[]): Promise<Buffer> {
  const pack = tarStream.pack();
  for (const { content, ...header } of members) pack.entry({ mtime: new Date(0), ...header }, content ?? '');
  pack.finalize();
  return buffer(pack);
}

export interface ZipStyle {
  /** 0 stores and 8 deflates. Any other is only claimed. */
  method?: number;
  descriptor?: 'signed' | 'unsigned' | 'wide';
  nameEncoding?: BufferEncoding;
}

export function zip(contents: Contents, { method = 8, descriptor, nameEncoding }: ZipStyle = {}): Buffer {
  const members: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const [path, content] of Object.entries(contents)) {
    const name = Buffer.from(path, nameEncoding);
    const bytes = Buffer.from(content);
    const packed = method === 8 ? deflateRawSync(bytes) : bytes;
    const crc = portableCrc32(bytes, 0);
    const facts = u32(crc, packed.length, bytes.length);
    const start = u16(20, descriptor ? 8 : 0, method, 0, 0);
    const descriptors = {
      none: [],
      signed: [u32(0x08074b50), facts],
      unsigned: [facts],
      wide: [u32(0x08074b50, crc, packed.length, 0, bytes.length, 0)],
    };
    const header = [u32(0x04034b50), start, descriptor ? u32(0, 0, 0) : facts, u16(name.length, 0), name];
    const member = Buffer.concat([...header, packed, ...descriptors[descriptor ?? 'none']]);
    members.push(member);
    directory.push(u32(0x02014b50), u16(20), start, facts, u16(name.length, 0, 0, 0, 0), u32(0, offset), name);
    offset += member.length;
  }
  const listing = Buffer.concat(directory);
  const end = [u32(0x06054b50), u16(0, 0, members.length, members.length), u32(listing.length, offset), u16(0)];
  return Buffer.concat([...members, listing, ...end]);
}

function u16(...values: number[]): Buffer {
  return Buffer.from(values.flatMap((value) => [value & 0xff, value >> 8]));
}

function u32(...values: number[]): Buffer {
  return u16(...values.flatMap((value) => [value & 0xffff, value >>> 16]));
}
