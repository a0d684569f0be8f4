import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

export const A_TEXT = 'first file\n';
export const B_TEXT = Array.from({ length: 300 }, (_, index) => `line ${index + 1}\n`).join('');
export const LONG_TEXT = B_TEXT.repeat(1500);
/** What the fixtures named `pair`, and most zip fixtures, hold. */
export const PAIR = { 'a.txt': A_TEXT, 'logs/b.log': B_TEXT };

export function fixture(name: string): Buffer {
  return readFileSync(new URL(`../../fixtures/containers/${name}`, import.meta.url));
}

export function sha256(content: Buffer | string): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Bytes that do not compress, and are the same in each run. */
export function noise(length: number): Buffer {
  return createHash('shake256', { outputLength: length }).update('noise').digest();
}

export function noisyText(length: number): string {
  return noise(length).toString('base64').slice(0, length);
}

export function withFlippedBit(bytes: Buffer, at: number, bit = 0): Buffer {
  const copy = Buffer.from(bytes);
  const index = at < 0 ? bytes.length + at : at;
  copy.writeUInt8(copy.readUInt8(index) ^ (1 << bit), index);
  return copy;
}
