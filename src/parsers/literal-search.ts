import { SHORTEST_LITERAL as WINDOW } from '../knowledge/signatures/signature.js';

const BLOCK = 3;
const FOLD = 0x20;
/** Hashes the three bytes that end at `at`, ignoring case. */
const hashAt = (bytes: Uint8Array, at: number): number =>
  ((((bytes[at - 2] as number) | FOLD) << 10) ^
    (((bytes[at - 1] as number) | FOLD) << 5) ^
    ((bytes[at] as number) | FOLD)) &
  0x7fff;

/** Finds any of many literals in bytes, in any case, while looking at few of the bytes (Wu and Manber's method). */
export class LiteralSearch<T> {
  /** What the literals at the last match stand for. */
  readonly found: T[] = [];
  private readonly shifts = new Uint8Array(0x8000).fill(WINDOW - BLOCK + 1);
  private readonly candidates = new Map<number, { bytes: Uint8Array; value: T }[]>();
  private readonly openings = new Uint8Array(0x8000);

  constructor(literals: readonly (readonly [literal: string, value: T])[]) {
    for (const [literal, value] of literals) {
      const bytes = Uint8Array.from(Buffer.from(literal), (byte) => byte | FOLD);
      if (bytes.length < WINDOW) throw new Error(`the literal "${literal}" is shorter than ${WINDOW} bytes`);
      for (let at = BLOCK - 1; at < WINDOW; at++) {
        const hash = hashAt(bytes, at);
        this.shifts[hash] = Math.min(this.shifts[hash] as number, WINDOW - 1 - at);
      }
      const hash = hashAt(bytes, WINDOW - 1);
      this.candidates.set(hash, [...(this.candidates.get(hash) ?? []), { bytes, value }]);
      this.openings[hashAt(bytes, BLOCK - 1)] = 1;
    }
  }

  /** The offset of the first match that starts at `from` or later and ends by `to`, or -1. */
  next(bytes: Uint8Array, from: number, to: number): number {
    const { shifts, openings } = this;
    for (let at = from + WINDOW - 1; at < to; ) {
      const hash = hashAt(bytes, at);
      const shift = shifts[hash] as number;
      if (
        shift === 0 &&
        openings[hashAt(bytes, at - WINDOW + BLOCK)] === 1 &&
        this.matches(bytes, at - WINDOW + 1, to, hash)
      )
        return at - WINDOW + 1;
      at += shift || 1;
    }
    return -1;
  }

  private matches(bytes: Uint8Array, start: number, to: number, hash: number): boolean {
    let matched = false;
    for (const candidate of this.candidates.get(hash) ?? []) {
      const literal = candidate.bytes;
      if (start + literal.length > to) continue;
      let i = 0;
      while (i < literal.length && ((bytes[start + i] as number) | FOLD) === literal[i]) i++;
      if (i < literal.length) continue;
      if (!matched) this.found.length = 0;
      this.found.push(candidate.value);
      matched = true;
    }
    return matched;
  }
}
