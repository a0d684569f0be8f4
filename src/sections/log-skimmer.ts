import { NEWLINE } from '../parsers/codes.js';
import { haystackOf, type LiteralSearch } from '../parsers/literal-search.js';

const MOST_REMEMBERED = 16;
const acceptAny = (): boolean => true;
const TIME_STAMPS = /\d{4}[-/]\d\d[-/]\d\d|^[IWEF]\d{4}|\d\d:\d\d:\d\d(?:[.,]\d+)?/g;

/** Literals that show where something other than a log may begin. */
export const WAKE_LITERALS = [
  '$ kubectl ',
  '# kubectl ',
  '% kubectl ',
  '> kubectl ',
  '==== START logs',
  '==== END logs',
  '] ********',
  'PLAY RECAP',
  'NAME    ',
  'NAMESPACE  ',
];

export interface Stretch {
  start: number;
  end: number;
  /** Line breaks between the start of the skim and this line. */
  linesBefore: number;
  repeats: number;
}

/** A line that was handed over, and the latest of its repeats. */
interface Remembered extends Stretch {
  original: number;
  /** Pairs of offsets: the parts of the line outside its time stamps. */
  fixed?: number[];
}

/** Passes over a block of log as bytes, and stops only at lines that hold a literal and at the last line. */
export class LogSkimmer {
  private remembered: Remembered[] = [];
  private counted: number;
  private lines = 0;

  constructor(
    private readonly bytes: Buffer,
    private readonly search: LiteralSearch<unknown>,
    private at: number,
  ) {
    this.counted = at;
  }

  /** `visit` returns false to stop. Gives the offset reached and the line breaks before it. */
  run(visit: (line: Stretch) => boolean): { end: number; lines: number } {
    const { bytes } = this;
    const haystack = haystackOf(bytes);
    const lastLine = bytes.length < 2 ? 0 : bytes.lastIndexOf(NEWLINE, bytes.length - 2) + 1;
    while (this.at < bytes.length) {
      if (this.at < lastLine && this.skipRepeat(this.remembered.at(-1), this.at)) continue;
      const found = this.search.find(haystack, this.at, lastLine, acceptAny);
      const start = found < 0 ? Math.max(lastLine, this.at) : bytes.lastIndexOf(NEWLINE, found) + 1;
      if (found >= 0 && this.remembered.some((line) => this.skipRepeat(line, start))) continue;
      const next = bytes.indexOf(NEWLINE, Math.max(start, found));
      const line = { start, end: next < 0 ? bytes.length : next, linesBefore: this.countTo(start), repeats: 1 };
      this.at = line.end + 1;
      this.flushRepeats(visit);
      if (!visit(line)) break;
      if (this.remembered.length === MOST_REMEMBERED) this.remembered.shift();
      this.remembered.push({
        start,
        end: line.end,
        linesBefore: line.linesBefore,
        repeats: 0,
        original: start,
        fixed: undefined,
      });
    }
    const end = Math.min(this.at, bytes.length);
    return { end, lines: this.countTo(end) };
  }

  private countTo(offset: number): number {
    if (offset === this.counted) return this.lines;
    for (
      let at = this.bytes.indexOf(NEWLINE, this.counted);
      at >= 0 && at < offset;
      at = this.bytes.indexOf(NEWLINE, at + 1)
    )
      this.lines++;
    this.counted = offset;
    return this.lines;
  }

  private skipRepeat(line: Remembered | undefined, start: number): boolean {
    if (!line) return false;
    const { bytes } = this;
    const length = line.end - line.start;
    if (bytes[start + length] !== NEWLINE || start + length + 1 >= bytes.length) return false;
    line.fixed ??= fixedParts(bytes.toString('latin1', line.original, line.original + length));
    const { fixed, original } = line;
    for (let part = 0; part < fixed.length; part += 2) {
      for (let i = fixed[part] as number, to = fixed[part + 1] as number; i < to; i++)
        if (bytes[start + i] !== bytes[original + i]) return false;
    }
    line.linesBefore = this.countTo(start);
    line.start = start;
    line.end = start + length;
    line.repeats++;
    this.at = this.counted = line.end + 1;
    this.lines++;
    return true;
  }

  private flushRepeats(visit: (line: Stretch) => boolean): void {
    for (const line of this.remembered.filter(({ repeats }) => repeats > 0).sort((a, b) => a.start - b.start)) {
      visit(line);
      line.repeats = 0;
    }
  }
}

function fixedParts(line: string): number[] {
  const edges = [...line.matchAll(TIME_STAMPS)].flatMap((stamp) => [stamp.index, stamp.index + stamp[0].length]);
  return [0, ...edges, line.length];
}
