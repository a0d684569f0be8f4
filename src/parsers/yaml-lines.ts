// The index that the block reader works on: where each line starts, and how far it is indented.
import { CodeUnits } from './code-units.js';

const TAB = 9;
export const NEWLINE = 10;
export const SPACE = 32;
export const QUOTE = 34;
export const HASH = 35;
const DASH = 45;
export const COLON = 58;
/** The indentation given to blank lines and comments, which end nothing. */
export const BLANK = 1e9;

export interface LineIndex {
  units: Uint8Array;
  /** Has one more entry than there are lines. */
  starts: Int32Array;
  indents: Int32Array;
  count: number;
  hasTabs: boolean;
}

const WORD_CHARACTERS = new Uint8Array(128).map((_, code) => Number(/[\w./-]/.test(String.fromCharCode(code))));
const codeUnits = new CodeUnits();
let starts = new Int32Array(1024);
let indents = new Int32Array(1024);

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

/** Valid until the next call. */
export function indexLines(text: string): LineIndex {
  const units = codeUnits.of(text);
  if (starts.length < text.length + 2) {
    starts = new Int32Array(text.length + 1024);
    indents = new Int32Array(text.length + 1024);
  }
  const index = { units, starts, indents, count: 0, hasTabs: false };
  for (let start = 0; start < text.length; ) {
    let at = start;
    while (units[at] === SPACE) at++;
    const first = units[at];
    index.starts[index.count] = start;
    index.indents[index.count++] = first === NEWLINE || first === HASH ? BLANK : at - start;
    if (first === TAB && at === start) index.hasTabs = true;
    start = text.indexOf('\n', at) + 1 || text.length;
  }
  index.starts[index.count] = text.length;
  return index;
}
