export type WideEncoding = 'UTF-16LE' | 'UTF-16BE' | 'UTF-32LE' | 'UTF-32BE';

export interface Encoding {
  /** Undefined for UTF-8 and the single-byte encodings, which pass through unchanged. */
  wide?: WideEncoding;
  markBytes: number;
}

/** How much of a file's start decides what it is. */
export const SAMPLE_BYTES = 2048;

/** UTF-32LE comes before UTF-16LE, whose mark it begins with. */
const BYTE_ORDER_MARKS: readonly [string, WideEncoding | undefined][] = [
  ['\xef\xbb\xbf', undefined],
  ['\xff\xfe\0\0', 'UTF-32LE'],
  ['\0\0\xfe\xff', 'UTF-32BE'],
  ['\xff\xfe', 'UTF-16LE'],
  ['\xfe\xff', 'UTF-16BE'],
];

/** Binary formats whose start can pass for text: PDF, ELF, SQLite and systemd's journal. */
const BINARY_SIGNATURE = /^(?:%PDF-\d|\x7fELF|SQLite format 3\0|LPKSHHRH)/;

/** The encoding that a mark declares, or UTF-16 when it is evident without one. */
export function evidentEncoding(head: Buffer): Encoding | undefined {
  if (startsWithNarrowAscii(head)) return undefined;
  const start = head.toString('latin1', 0, 4);
  for (const [mark, wide] of BYTE_ORDER_MARKS) if (start.startsWith(mark)) return { wide, markBytes: mark.length };
  if (isMostlyWideAscii(head, 0)) return { wide: 'UTF-16LE', markBytes: 0 };
  if (isMostlyWideAscii(head, 1)) return { wide: 'UTF-16BE', markBytes: 0 };
  return undefined;
}

/** Settles nearly every file at a glance. */
function startsWithNarrowAscii(head: Buffer): boolean {
  if (head.length < 8) return false;
  for (let at = 0; at < 8; at++) if (head[at] === 0 || (head[at] as number) >= 0x80) return false;
  return true;
}

function isMostlyWideAscii(head: Buffer, lowByte: 0 | 1): boolean {
  const units = Math.min(head.length, SAMPLE_BYTES) >> 1;
  let othersAllowed = Math.floor(units * 0.3);
  for (let at = 0; at < units * 2; at += 2) {
    const low = head[at + lowByte] as number;
    const isAscii = head[at + 1 - lowByte] === 0 && low < 0x7f && !isAlienToText(low);
    if (!isAscii && --othersAllowed < 0) return false;
  }
  return units >= 2;
}

/** A crash leaves runs of NULs in a log, so a run counts once however long it is, and a few oddities are allowed. */
export function looksLikeText(head: Buffer): boolean {
  if (BINARY_SIGNATURE.test(head.toString('latin1', 0, 16))) return false;
  const length = Math.min(head.length, SAMPLE_BYTES);
  let zeros = 0;
  let oddities = 0;
  for (let at = 0; at < length; at++) {
    const byte = head[at] as number;
    if (!isAlienToText(byte)) continue;
    if (byte !== 0) oddities += 2;
    else if (zeros++ === 0 || head[at - 1] !== 0) oddities++;
  }
  const characters = length - zeros;
  return characters > 0 && oddities <= Math.min(characters / 6, 8 + characters / 24);
}

/** Terminal transcripts use the controls from bell to shift-in, and escape. */
function isAlienToText(byte: number): boolean {
  return byte < 0x20 && (byte < 0x07 || (byte > 0x0f && byte !== 0x1b));
}
