import type { LiteralSearch } from '../parsers/literal-search.js';
import { type Cite, CONTEXT_LINES, citeSpan, detach, endOfLine, type Origin } from '../support/cite.js';
import { type Limits, pastLimit } from '../support/limits.js';
import type { BlockSink } from './blocks.js';
import { decodeText } from './decode.js';
import { JsonStream } from './json-stream.js';
import { LogSkimmer, type Stretch } from './log-skimmer.js';
import { findClock, findPrompt, toCommand } from './prompt.js';
import type { DocumentStream, Line, Remainder, SectionSink } from './types.js';
import { YamlStream } from './yaml-stream.js';

const STAMPED =
  /^(?:\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d\S* .{12}|[IWEF]\d{4} \d\d:|[A-Z][a-z]{2} [ \d]?\d \d\d:\d\d:\d\d\S* \S+ |time="\d|ts=\d|level=\w|\{"(?:level|ts|time)")/;
const YAML_KEY = /^( *)(?:- )?["']?(apiVersion|kind|items|metadata|spec|status|clientVersion)["']? ?:(?:\s|$)/;
const JSON_OPENING =
  /^\s{0,8}(?:(?:\[\s*)?\{\s*(?:$|"(?:apiVersion|kind|items|metadata|spec|status|clientVersion|name)")|\[\s*\]?\s*$)/;
const DUMP_MARKER = /==== (START|END) logs for (?:container (\S+) of pod )?([^\s/]+)\/(\S+) ====/;
/** Smaller blocks are read line by line, which costs little and misses nothing. */
const SKIMMED_BYTES = 2 ** 14;

/** Tells the parts of one text file apart: commands, dates, YAML and JSON documents, and plain lines. */
export class Splitter implements BlockSink {
  private number = 1;
  private stream: DocumentStream | undefined;
  /** Lines with content since the last command or boundary. */
  private contentLines = 0;
  private stampedLines = 0;
  private followsBlank = true;
  private isTranscript = false;
  private isShellTrace = false;
  private continued: { text: string; cite: Cite; host?: string } | undefined;

  constructor(
    private readonly origin: Origin,
    private readonly sink: SectionSink,
    private readonly limits: Limits,
    private readonly search: LiteralSearch<unknown>,
  ) {}

  block(bytes: Buffer): void {
    const canSkim = !this.stream && !this.isTranscript && bytes.length >= SKIMMED_BYTES && !this.sink.needsEveryLine();
    const at = canSkim && (this.contentLines > 0 || !this.sink.expectsData()) ? this.skim(bytes) : 0;
    if (at < bytes.length) this.feed(decodeText(at === 0 ? bytes : bytes.subarray(at)));
  }

  part(bytes: Buffer): boolean {
    const startsJson = !this.stream && this.sink.expectsData() && JSON_OPENING.test(bytes.toString('latin1', 0, 100));
    if (!startsJson && !(this.stream instanceof JsonStream)) return false;
    this.feed(decodeText(bytes));
    return true;
  }

  overlong(start: Buffer): void {
    const text = `${decodeText(start).replace(/\S*$/, '') || start.toString('latin1', 0, 4)}…`;
    const reason = `has a line that ${pastLimit(this.limits, 'lineBytes')}`;
    if (this.stream) this.resume(this.stream.end(false));
    this.sink.damage({ origin: this.origin, line: this.number, text }, reason);
  }

  end(whole: boolean): void {
    while (this.stream) this.resume(this.stream.end(whole));
  }

  private resume(remainder: Remainder | undefined): void {
    this.stream = undefined;
    if (!remainder) return;
    this.number = remainder.line;
    this.feed(remainder.text);
  }

  private feed(block: string): void {
    let text = block;
    for (let at = 0; at < text.length; ) {
      if (this.stream) {
        const remainder = this.stream.write(text.slice(at));
        if (!remainder) return;
        this.stream = undefined;
        ({ text, line: this.number } = remainder);
        at = 0;
        continue;
      }
      const end = endOfLine(text, at);
      this.take(this.lineAt(text, at, end, this.number, 1), text, end);
      if (this.stream) continue;
      if (end < text.length) this.number++;
      at = end + 1;
    }
  }

  private lineAt(block: string, start: number, end: number, number: number, repeats: number): Line {
    const text = block.slice(start, end);
    const cite = (withContext = true): Cite => citeSpan(this.origin, block, start, end, number, withContext);
    return { text, number, repeats, isUnfinished: end === block.length, isStamped: STAMPED.test(text), cite };
  }

  private skim(bytes: Buffer): number {
    const first = this.number;
    const skimmer = new LogSkimmer(bytes, this.search, 0);
    const { end, lines } = skimmer.run((stretch) => {
      this.take(this.skimmedLine(bytes, stretch, first + stretch.linesBefore));
      return !this.isTranscript && !this.sink.needsEveryLine();
    });
    this.number = first + lines;
    return end;
  }

  private skimmedLine(bytes: Buffer, { start, end, repeats }: Stretch, number: number): Line {
    const decode = (from: number, to: number): string =>
      decodeText(bytes.subarray(from, Math.min(to + 1, bytes.length))).replace(/\n$/, '');
    const text = decode(start, end);
    const cite = (withContext = true): Cite => {
      let [from, to] = [start, end];
      for (let i = 0; withContext && i < CONTEXT_LINES; i++) {
        from = from < 2 ? 0 : bytes.lastIndexOf(10, from - 2) + 1;
        to = Math.max(to, bytes.indexOf(10, to + 1));
      }
      const before = from < start ? `${decode(from, start - 1)}\n` : '';
      const after = to > end ? `\n${decode(end + 1, to)}` : '';
      return citeSpan(
        this.origin,
        before + text + after,
        before.length,
        before.length + text.length,
        number,
        withContext,
      );
    };
    return { text, number, repeats, isUnfinished: end === bytes.length, isStamped: STAMPED.test(text), cite };
  }

  private startSection(): void {
    this.contentLines = 0;
    this.stampedLines = 0;
  }

  /** `block` and `end` let a document that opens on this line be recognised by the next. */
  private take(line: Line, block?: string, end = 0): void {
    const { text } = line;
    const isBlank = !/\S/.test(text);
    if (isBlank) this.sink.line(line);
    else if (text.includes('==== ') && this.takeDumpMarker(line)) this.startSection();
    else if (line.isStamped) {
      this.stampedLines++;
      this.contentLines++;
      this.sink.line(line);
    } else if (this.takeCommand(line) || this.takeBoundary(line)) this.startSection();
    else {
      if (block !== undefined) this.stream = this.openDocument(line, block, end);
      if (!this.stream) this.sink.line(line);
      if (!/^\s*(?:#|---\s*$|%YAML)/.test(text)) this.contentLines++;
    }
    this.followsBlank = isBlank;
  }

  private takeDumpMarker(line: Line): boolean {
    const match = DUMP_MARKER.exec(line.text);
    if (!match) return false;
    const [, edge, container = '', namespace = '', pod = ''] = match;
    if (match.index > 0) this.sink.line({ ...line, text: line.text.slice(0, match.index) });
    this.sink.boundary(
      edge === 'START' ? { namespace: detach(namespace), pod: detach(pod), container: detach(container) } : undefined,
    );
    return true;
  }

  private takeCommand(line: Line): boolean {
    const { continued } = this;
    const mayBeTraced = !this.isShellTrace && this.sink.expectsData();
    const prompt = continued ?? findPrompt(line.text, mayBeTraced);
    this.isShellTrace ||= !prompt && /^\+ (?:upgrade|prepare|info|sleep 5|\w+=)/.test(line.text);
    if (!prompt) return false;
    const text = continued ? `${continued.text} ${line.text.replace(/^>+ /, '')}` : prompt.text;
    const cite = continued?.cite ?? line.cite(false);
    this.continued =
      /[\\`|]$/.test(text) && text.length < 4000
        ? { text: text.replace(/[\\`]$/, ''), cite, host: prompt.host }
        : undefined;
    if (!this.continued) this.sink.command(toCommand(text, cite, prompt.host));
    // A comment that names the command does not make a large log a transcript.
    this.isTranscript ||= line.number > 2 || !line.text.startsWith('#');
    return true;
  }

  private takeBoundary(line: Line): boolean {
    if (/^\s{0,4}(?:```|~~~)[\w -]*$/.test(line.text)) {
      this.sink.boundary();
      return true;
    }
    const time = findClock(line.text);
    if (time !== undefined) this.sink.clock(time, line.cite(false));
    return time !== undefined;
  }

  private openDocument(line: Line, block: string, end: number): DocumentStream | undefined {
    const { text, number } = line;
    const isInLog = this.stampedLines > 2 && !this.followsBlank && this.sink.needsEveryLine() === false;
    if (isInLog || !this.sink.expectsData()) return undefined;
    const opening = (): Cite =>
      text.length > 100
        ? { origin: this.origin, line: number, text: `${detach(text.slice(0, 24))}…` }
        : line.cite(false);
    const [, padding, key] = YAML_KEY.exec(text) ?? [];
    const isFirst = this.contentLines === 0;
    const isAtMargin = !/^\s/.test(text);
    if (key && (isFirst || (isAtMargin && key !== 'spec' && key !== 'status')))
      return new YamlStream(this.origin, number, opening(), padding?.length ?? 0, false, this.sink, this.limits);
    if (!isAtMargin && !isFirst) return undefined;
    const start = `${text.slice(0, 100)}${block.slice(end, end + 100)}`;
    if (/^\s*\{\s*'?(?:apiVersion|kind|items|metadata)'?:/.test(start))
      return new YamlStream(this.origin, number, opening(), text.search(/\S/), true, this.sink, this.limits);
    const isJson = JSON_OPENING.test(text.slice(0, 100)) && !text.slice(0, 100).includes('audit.k8s.io');
    return isJson ? new JsonStream(this.origin, number, opening(), this.sink, this.limits) : undefined;
  }
}
