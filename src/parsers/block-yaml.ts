// A quick reader for block YAML as kubectl writes it. It indexes lines by indentation, so a subtree that nobody asks
// for costs one comparison a line. A value in any other style goes to the `yaml` library, on its own.
import { type Cite, citeSpan, detach, type Origin } from '../support/cite.js';
import { type Document, type Field, MissingField } from './field.js';
import { isNull, parseGeneralYaml, type YamlScope } from './general-yaml.js';
import { literalScalar, plainScalar, quotedScalar, trimBlanks } from './yaml-scalar.js';

const [TAB, NEWLINE, SPACE, HASH, DASH, COLON] = [9, 10, 32, 35, 45, 58];
/** The indentation given to blank lines and comments, which end nothing. */
const BLANK = 1e9;
const ANCHOR = /(?:[:\-,] +|[[{])&[\w-]/;

interface Lines {
  document: Document;
  scope: YamlScope;
  text: string;
  /** Has one more entry than there are lines. */
  starts: number[];
  indents: number[];
}

const endsWord = (code: number): boolean => code === SPACE || code === NEWLINE || Number.isNaN(code);
const isDash = (text: string, at: number): boolean => text.charCodeAt(at) === DASH && endsWord(text.charCodeAt(at + 1));
const isWordCharacter = (code: number): boolean =>
  (code >= 97 && code <= 122) || (code >= 45 && code <= 57) || (code >= 65 && code <= 90) || code === 95;

/** The offset of the colon after a simple key, or -1. */
function colonAfterKey(text: string, start: number): number {
  let at = start;
  if (text[at] === '"') {
    for (at++; isWordCharacter(text.charCodeAt(at)); ) at++;
    if (text[at++] !== '"') return -1;
  } else {
    while (isWordCharacter(text.charCodeAt(at))) at++;
  }
  return at > start && text.charCodeAt(at) === COLON && endsWord(text.charCodeAt(at + 1)) ? at : -1;
}

class BlockField implements Field {
  readonly exists = true;
  private shape: 'map' | 'sequence' | 'scalar' | undefined;
  /** Where the value starts, once `shape` is known. */
  private valueLine = 0;
  private valueAt = 0;
  /** The line of each entry or item, then `end`. */
  private children: number[] = [];
  private general: Field | undefined;

  /** The field's key or dash is at `keyAt` on `line`, and what follows it at `after`. It owns the lines before `end`. */
  constructor(
    private readonly lines: Lines,
    private readonly line: number,
    private readonly keyAt: number,
    private readonly after: number,
    private readonly end: number,
  ) {}

  private startOf(line: number): number {
    return this.lines.starts[line] as number;
  }

  private childAt(index: number): number {
    const line = this.children[index] as number;
    return index === 0 ? this.valueAt : this.startOf(line) + (this.lines.indents[line] as number);
  }

  private resolve(): void {
    if (this.shape) return;
    const { text, indents } = this.lines;
    let line = this.line;
    let at = this.after;
    while (text.charCodeAt(at) === SPACE) at++;
    const isInline = text.charCodeAt(at) !== NEWLINE && text.charCodeAt(at) !== HASH && at < text.length;
    if (!isInline) {
      for (line++; line < this.end && indents[line] === BLANK; ) line++;
      at = line < this.end ? this.startOf(line) + (indents[line] as number) : this.startOf(this.end);
    }
    this.valueLine = line;
    this.valueAt = at;
    this.shape = 'scalar';
    if (line >= this.end || (isInline && text.charCodeAt(this.after - 1) === COLON)) return;
    if (isDash(text, at)) this.index('sequence');
    else if (colonAfterKey(text, at) >= 0) this.index('map');
  }

  private index(shape: 'map' | 'sequence'): void {
    const { text, indents } = this.lines;
    const indent = this.valueAt - this.startOf(this.valueLine);
    const children = [this.valueLine];
    for (let line = this.valueLine + 1; line < this.end; line++) {
      const own = indents[line] as number;
      if (own > indent) continue;
      const at = this.startOf(line) + own;
      const dash = isDash(text, at);
      if (own === indent && dash && shape === 'map') continue;
      if (own < indent || (shape === 'map' ? colonAfterKey(text, at) < 0 : !dash)) {
        this.delegate();
        return;
      }
      children.push(line);
    }
    children.push(this.end);
    this.children = children;
    this.shape = shape;
  }

  /** Has the library parse this field with its key or dash, and takes the value from that. */
  private delegate(): Field {
    if (this.general) return this.general;
    const { document, scope, text } = this.lines;
    const start = this.startOf(this.line);
    const source = ' '.repeat(this.keyAt - start) + text.slice(this.keyAt, this.startOf(this.end));
    const parsed = parseGeneralYaml(document, scope, source, start, document.line + this.line);
    this.general =
      this.after === this.keyAt ? parsed : (parsed.entries()[0]?.[1] ?? parsed.items()[0] ?? new MissingField(this));
    return this.general;
  }

  /** The library's reading, if the value is or may be a collection that was not indexed. */
  private unusual(): Field | undefined {
    this.resolve();
    if (this.shape !== 'scalar' || this.general) return this.general;
    const source = trimBlanks(this.source());
    return source === '{}' || source === '[]' || this.quickScalar() !== undefined ? undefined : this.delegate();
  }

  private source(): string {
    return this.lines.text.slice(this.valueAt, this.startOf(this.end));
  }

  private quickScalar(): string | undefined {
    const source = this.source();
    if (source[0] === '|') return literalScalar(source, this.keyAt - this.startOf(this.line));
    return source[0] === '"' || source[0] === "'" ? quotedScalar(trimBlanks(source)) : plainScalar(trimBlanks(source));
  }

  private child(index: number, after: number): BlockField {
    return new BlockField(
      this.lines,
      this.children[index] as number,
      this.childAt(index),
      after,
      this.children[index + 1] as number,
    );
  }

  get(key: string): Field {
    const general = this.unusual();
    if (general) return general.get(key);
    const { text } = this.lines;
    for (let i = 0; this.shape === 'map' && i < this.children.length - 1; i++) {
      const at = this.childAt(i);
      const quotes = text[at] === '"' ? 1 : 0;
      const colon = at + key.length + 2 * quotes;
      if (text.charCodeAt(colon) === COLON && text.startsWith(key, at + quotes)) return this.child(i, colon + 1);
    }
    return new MissingField(this);
  }

  items(): Field[] {
    const general = this.unusual();
    if (general || this.shape !== 'sequence') return general?.items() ?? [];
    return this.children.slice(1).map((_, i) => this.child(i, this.childAt(i) + 1));
  }

  entries(): [string, Field][] {
    const general = this.unusual();
    if (general || this.shape !== 'map') return general?.entries() ?? [];
    const { text } = this.lines;
    return this.children.slice(1).map((_, i) => {
      const colon = colonAfterKey(text, this.childAt(i));
      const quotes = text[colon - 1] === '"' ? 1 : 0;
      return [detach(text.slice(this.childAt(i) + quotes, colon - quotes)), this.child(i, colon + 1)];
    });
  }

  text(): string | undefined {
    this.resolve();
    if (this.shape !== 'scalar') return undefined;
    const value = this.general ? undefined : this.quickScalar();
    if (value === undefined) return this.unusual()?.text();
    return isNull(value) && !`"'|`.includes(this.source()[0] ?? ' ') ? undefined : detach(value);
  }

  cite(withContext = false): Cite {
    const { document, text } = this.lines;
    const next = this.startOf(this.line + 1);
    const end = text.charCodeAt(next - 1) === NEWLINE ? next - 1 : next;
    const cite = citeSpan(document.origin, text, this.startOf(this.line), end, document.line + this.line, withContext);
    const folded = this.end - this.line;
    if (!withContext || folded < 2 || folded > 8 || this.text() === undefined) return cite;
    const whole = trimBlanks(text.slice(this.startOf(this.line), this.startOf(this.end)), false).split('\n');
    const through = citeSpan(
      document.origin,
      text,
      this.startOf(this.line),
      this.startOf(this.line) + whole.join('\n').length,
      document.line + this.line,
      true,
    );
    return { ...through, endLine: document.line + this.line + whole.length - 1 };
  }
}

function indexLines(text: string): { starts: number[]; indents: number[]; hasTabs: boolean } {
  const starts: number[] = [];
  const indents: number[] = [];
  let hasTabs = false;
  for (let start = 0; start < text.length; ) {
    let at = start;
    while (text.charCodeAt(at) === SPACE) at++;
    const first = text.charCodeAt(at);
    starts.push(start);
    indents.push(first === NEWLINE || first === HASH || at === text.length ? BLANK : at - start);
    hasTabs ||= first === TAB && at === start;
    start = text.indexOf('\n', at) + 1 || text.length;
  }
  starts.push(text.length);
  return { starts, indents, hasTabs };
}

/** Reads one document, or one item of a list with its dash. `line` is the number of its first line. */
export function parseYaml(
  origin: Origin,
  text: string,
  line: number,
  scope: YamlScope,
): Document & { lineCount: number } {
  const { starts, indents, hasTabs } = indexLines(text);
  // YAML forbids tabs as indentation, but editors put them there.
  if (hasTabs)
    return parseYaml(
      origin,
      text.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length)),
      line,
      scope,
    );
  const document = { origin, text, line, lineCount: indents.length } as Document & { lineCount: number };
  const first = Math.max(
    0,
    indents.findIndex((indent) => indent !== BLANK),
  );
  const at = (starts[first] ?? 0) + ((indents[first] ?? 0) % BLANK);
  const isItem = isDash(text, at);
  if (indents.length === 0 || (text.includes('&') && ANCHOR.test(text))) {
    const parsed = parseGeneralYaml(document, scope, text, 0, line);
    document.root = isItem ? (parsed.items()[0] ?? parsed) : parsed;
  } else {
    document.root = new BlockField(
      { document, scope, text, starts, indents },
      first,
      at,
      isItem ? at + 1 : at,
      indents.length,
    );
  }
  return document;
}
