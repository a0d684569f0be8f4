// Numbers for the parsers' inner loops. The build folds constants only from a file that imports nothing.

export const TAB = 9;
export const NEWLINE = 10;
export const SPACE = 32;
export const QUOTE = 34;
export const HASH = 35;
export const COMMA = 44;
export const DASH = 45;
export const COLON = 58;
export const OPEN_ARRAY = 91;
export const BACKSLASH = 92;
export const CLOSE_ARRAY = 93;
export const OPEN_OBJECT = 123;
export const CLOSE_OBJECT = 125;
export const FOUR_SPACES = 0x20202020;
export const FOUR_NEWLINES = 0x0a0a0a0a;

/** The indentation given to YAML's blank lines and comments, which end nothing. */
export const BLANK = 1e9;
/** A YAML child takes three numbers: its line, where its key or dash starts, and where its colon or dash stands. */
export const STRIDE = 3;

// A JSON value takes five cells of the tape. KEY is where its key starts, or the value itself in an array.
export const KEY = 0;
export const START = 1;
export const END = 2;
export const NEXT = 3;
export const LINE = 4;
export const CELLS = 5;

/** Logs are searched in words of this many bytes. */
export const WORD = 4;
/** A word's hash loses this many bits for the table of short literals, and a pair's for that of long ones. */
export const SHORT_SHIFT = 16;
export const LONG_SHIFT = 15;
export const MULTIPLIER = -0x61c8864f;
