import { SHORTEST_LITERAL } from '../knowledge/signatures/signature.js';

const WORD = 4;
/** Wherever it starts, a literal this long holds two aligned words, which ordinary text shares far less often than one. */
const LONG_LITERAL = 3 * WORD - 1;
const FOLD = 0x20;
const TABLE_SIZE = 2 ** 17;

const shortHash = (word: number): number => Math.imul(word | 0x20202020, 0x9e3779b1) >>> 15;
const longHash = (before: number, word: number): number =>
  (Math.imul(before | 0x20202020, 0x85ebca6b) + Math.imul(word | 0x20202020, 0x9e3779b1)) >>> 15;
const wordAt = (bytes: Uint8Array, at: number): number =>
  new Int32Array(bytes.slice(at, at + WORD).buffer)[0] as number;

interface Candidate<T> {
  /** Where the word stands in the literal. */
  offset: number;
  bytes: Uint8Array;
  value: T;
}

export interface Haystack {
  bytes: Uint8Array;
  words: Int32Array;
}

/** Copies the bytes only if they are not aligned. */
export function haystackOf(bytes: Uint8Array): Haystack {
  const aligned = bytes.byteOffset % WORD === 0 ? bytes : new Uint8Array(bytes);
  return {
    bytes: aligned,
    words: new Int32Array(aligned.buffer, aligned.byteOffset, Math.floor(aligned.length / WORD)),
  };
}

/** Finds any of many literals in bytes, in any case, by looking each aligned word of four bytes up in two tables. */
export class LiteralSearch<T> {
  private readonly isShort = new Uint8Array(TABLE_SIZE);
  private readonly isLong = new Uint8Array(TABLE_SIZE);
  private readonly short = new Map<number, Candidate<T>[]>();
  private readonly long = new Map<number, Candidate<T>[]>();

  constructor(literals: readonly (readonly [literal: string, value: T])[]) {
    for (const [literal, value] of literals) {
      const bytes = new Uint8Array(Buffer.from(literal)).map((byte) => byte | FOLD);
      if (bytes.length < SHORTEST_LITERAL)
        throw new Error(`the literal "${literal}" is shorter than ${SHORTEST_LITERAL} bytes`);
      const isLong = bytes.length >= LONG_LITERAL;
      const [table, candidates] = isLong ? [this.isLong, this.long] : [this.isShort, this.short];
      // The middle of a phrase is rarer than its first or last word.
      const first = isLong ? WORD + ((bytes.length - LONG_LITERAL) >> 1) : 0;
      for (let offset = first; offset < first + WORD; offset++) {
        const hash = isLong
          ? longHash(wordAt(bytes, offset - WORD), wordAt(bytes, offset))
          : shortHash(wordAt(bytes, offset));
        table[hash] = 1;
        candidates.set(hash, [...(candidates.get(hash) ?? []), { offset, bytes, value }]);
      }
    }
  }

  /** Offers each match between `from` and `to` to `take`, line by line. Gives the start of the first that it accepts, or -1. */
  find({ bytes, words }: Haystack, from: number, to: number, take: (value: T, start: number) => boolean): number {
    const end = Math.floor(to / WORD);
    for (let i = this.nextStop(words, Math.ceil(from / WORD), end); i >= 0; i = this.nextStop(words, i + 1, end)) {
      const word = words[i] as number;
      for (let tier = 0; tier < 2; tier++) {
        const hash = tier === 0 ? shortHash(word) : longHash(i > 0 ? (words[i - 1] as number) : 0, word);
        if ((tier === 0 ? this.isShort : this.isLong)[hash] === 0) continue;
        for (const { offset, bytes: literal, value } of (tier === 0 ? this.short : this.long).get(
          hash,
        ) as Candidate<T>[]) {
          const start = i * WORD - offset;
          if (start >= from && start + literal.length <= to && standsAt(bytes, start, literal) && take(value, start))
            return start;
        }
      }
    }
    return -1;
  }

  /** Nearly all the time on a large log is spent here, so both hashes are spelled out. */
  private nextStop(words: Int32Array, from: number, end: number): number {
    const { isShort, isLong } = this;
    let before = from > 0 && from < end ? (words[from - 1] as number) | 0x20202020 : 0;
    for (let i = from | 0; i < end; i++) {
      const word = (words[i] as number) | 0x20202020;
      const mixed = Math.imul(word, 0x9e3779b1);
      if (
        ((isShort[mixed >>> 15] as number) | (isLong[(Math.imul(before, 0x85ebca6b) + mixed) >>> 15] as number)) !==
        0
      )
        return i;
      before = word;
    }
    return -1;
  }
}

function standsAt(bytes: Uint8Array, start: number, literal: Uint8Array): boolean {
  for (let i = 0; i < literal.length; i++) if (((bytes[start + i] as number) | FOLD) !== literal[i]) return false;
  return true;
}
