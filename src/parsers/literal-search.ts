import { SHORTEST_LITERAL } from '../knowledge/signatures/signature.js';

const WORD = 4;
/** Wherever it starts, a literal this long holds two aligned words, which ordinary text shares far less often than one. */
const LONG_LITERAL = 3 * WORD - 1;
const SHORT = 1;
const LONG = 2;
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
  /** Another with the same hash. */
  next: Candidate<T> | undefined;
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

/** Finds any of many literals in bytes, in any case, by looking each aligned word of four bytes up in a table. */
export class LiteralSearch<T> {
  /** For each hash, which tiers have a literal with it. */
  private readonly tiers = new Uint8Array(TABLE_SIZE);
  /** For each hash, the place in `candidates` of the last literal with it. */
  private readonly lastOf = new Int32Array(TABLE_SIZE);
  private readonly candidates: Candidate<T>[] = [];

  constructor(literals: readonly (readonly [literal: string, value: T])[]) {
    for (const [literal, value] of literals) {
      const bytes = new Uint8Array(Buffer.from(literal)).map((byte) => byte | FOLD);
      if (bytes.length < SHORTEST_LITERAL)
        throw new Error(`the literal "${literal}" is shorter than ${SHORTEST_LITERAL} bytes`);
      const tier = bytes.length >= LONG_LITERAL ? LONG : SHORT;
      // The middle of a phrase is rarer than its first or last word.
      const first = tier === LONG ? WORD + ((bytes.length - LONG_LITERAL) >> 1) : 0;
      for (let offset = first; offset < first + WORD; offset++) {
        const word = wordAt(bytes, offset);
        const hash = tier === LONG ? longHash(wordAt(bytes, offset - WORD), word) : shortHash(word);
        const next = this.tiers[hash] ? this.candidates[this.lastOf[hash] as number] : undefined;
        this.tiers[hash] = (this.tiers[hash] as number) | tier;
        this.lastOf[hash] = this.candidates.push({ offset, bytes, value, next }) - 1;
      }
    }
  }

  /** Offers each match between `from` and `to` to `take`, line by line. Gives the start of the first that it accepts, or -1. */
  find({ bytes, words }: Haystack, from: number, to: number, take: (value: T, start: number) => boolean): number {
    const end = Math.floor(to / WORD);
    for (let i = this.nextStop(words, Math.ceil(from / WORD), end); i >= 0; i = this.nextStop(words, i + 1, end)) {
      const word = words[i] as number;
      for (let tier = SHORT; tier <= LONG; tier++) {
        const hash = tier === SHORT ? shortHash(word) : longHash(i > 0 ? (words[i - 1] as number) : 0, word);
        if (((this.tiers[hash] as number) & tier) === 0) continue;
        for (let each = this.candidates[this.lastOf[hash] as number]; each; each = each.next) {
          const start = i * WORD - each.offset;
          if (
            start >= from &&
            start + each.bytes.length <= to &&
            standsAt(bytes, start, each.bytes) &&
            take(each.value, start)
          )
            return start;
        }
      }
    }
    return -1;
  }

  /** Nearly all the time on a large log is spent here, so it tests four words with one branch. */
  private nextStop(words: Int32Array, from: number, end: number): number {
    const { tiers } = this;
    let before = from > 0 && from < end ? (words[from - 1] as number) : 0;
    let i = from | 0;
    for (; i + 3 < end; i += 4) {
      const a = words[i] as number;
      const b = words[i + 1] as number;
      const c = words[i + 2] as number;
      const d = words[i + 3] as number;
      if ((tiersAt(tiers, before, a) | tiersAt(tiers, a, b) | tiersAt(tiers, b, c) | tiersAt(tiers, c, d)) !== 0) break;
      before = d;
    }
    for (; i < end; i++) {
      if (tiersAt(tiers, before, words[i] as number) !== 0) return i;
      before = words[i] as number;
    }
    return -1;
  }
}

/** Both hashes are spelled out, or the engine would not inline this four times. */
function tiersAt(tiers: Uint8Array, before: number, word: number): number {
  const mixed = Math.imul(word | 0x20202020, 0x9e3779b1);
  const long = (Math.imul(before | 0x20202020, 0x85ebca6b) + mixed) >>> 15;
  return ((tiers[mixed >>> 15] as number) & SHORT) | ((tiers[long] as number) & LONG);
}

function standsAt(bytes: Uint8Array, start: number, literal: Uint8Array): boolean {
  for (let i = 0; i < literal.length; i++) if (((bytes[start + i] as number) | FOLD) !== literal[i]) return false;
  return true;
}
