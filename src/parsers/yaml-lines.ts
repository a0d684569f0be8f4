// The index that the block reader works on: where each line starts, and how far it is indented.
import { CodeUnits } from './code-units.js';
import { BLANK, COLON, DASH, FOUR_NEWLINES, FOUR_SPACES, HASH, NEWLINE, QUOTE, SPACE, TAB } from './codes.js';

export interface LineIndex {
  units: Uint8Array;
  /** Has one more entry than there are lines. */
  starts: Int32Array;
  indents: Int32Array;
  count: number;
  hasTabs: boolean;
  /** Among the lines after the first, comments included. */
  leastInnerIndent: number;
}

const WORD_CHARACTERS = new Uint8Array(128).map((_, code) => Number(/[\w./-]/.test(String.fromCharCode(code))));
const codeUnits = new CodeUnits();
let room = { starts: new Int32Array(0), indents: new Int32Array(0) };

export const isWordCharacter = (code: number): boolean => code < 128 && WORD_CHARACTERS[code] === 1;
const endsWord = (code: number | undefined): boolean => code === SPACE || code === NEWLINE;
export const isDash = (units: Uint8Array, at: number): boolean => units[at] === DASH && endsWord(units[at + 1]);

/** The offset of the colon after a simple key, or -1. */
export function colonAfterKey(units: Uint8Array, start: number): number {
  const isQuoted = units[start] === QUOTE;
  let at = isQuoted ? start + 1 : start;
  while (isWordCharacter(units[at] as number)) at++;
  if (isQuoted && units[at++] !== QUOTE) return -1;
  return at > start && units[at] === COLON && endsWord(units[at + 1]) ? at : -1;
}

/** The place of the first byte that is not zero, in a little-endian word. */
const firstSetByte = (word: number): number => (31 - Math.clz32(word & -word)) >> 3;

/** Valid until the next call. Spaces and line ends are both sought four bytes at a time. */
export function indexLines(text: string): LineIndex {
  const { length } = text;
  const units = codeUnits.of(text);
  const { words } = codeUnits;
  if (room.starts.length < length + 2)
    room = { starts: new Int32Array(length + 1024), indents: new Int32Array(length + 1024) };
  const { starts, indents } = room;
  let count = 0;
  let hasTabs = false;
  let leastInnerIndent = BLANK;
  for (let start = 0; start < length; count++) {
    let at = start;
    while (words.getInt32(at, true) === FOUR_SPACES) at += 4;
    at += firstSetByte(words.getInt32(at, true) ^ FOUR_SPACES);
    const first = units[at];
    const indent = at - start;
    starts[count] = start;
    indents[count] = first === NEWLINE || first === HASH ? BLANK : indent;
    if (indent < leastInnerIndent && count > 0 && first !== NEWLINE) leastInnerIndent = indent;
    hasTabs ||= first === TAB && indent === 0;
    let newlines = 0;
    for (; newlines === 0; at += 4) {
      const word = words.getInt32(at, true) ^ FOUR_NEWLINES;
      newlines = (word - 0x01010101) & ~word & 0x80808080;
    }
    start = at - 3 + firstSetByte(newlines);
  }
  starts[count] = length;
  return { units, starts, indents, count, hasTabs, leastInnerIndent };
}
