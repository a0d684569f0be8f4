import zlib from 'node:zlib';

const TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

export function portableCrc32(bytes: Buffer, previous: number): number {
  let crc = ~previous;
  for (let at = 0; at < bytes.length; at++) crc = (TABLE[(crc ^ (bytes[at] as number)) & 0xff] as number) ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** Node has its own, much faster, from 20.15 on. */
const update: typeof portableCrc32 = zlib.crc32 ?? portableCrc32;

export function crc32(bytes: Buffer, previous: number): number {
  // zlib takes an empty buffer's null pointer as a request to start over.
  return bytes.length > 0 ? update(bytes, previous) : previous;
}
