// Lays out lines for a terminal. Text is measured and wrapped first and coloured last.

const CODES = { bold: '1', dim: '2', red: '1;31', green: '1;32', yellow: '1;33', blue: '1;34', cyan: '36' };
export type Style = keyof typeof CODES;

/** With less room than this beside a tag, the tag goes beneath the text. */
const NARROWEST_COLUMN = 40;

interface Layout {
  indent?: number;
  /** Stands before the first line. The others hang beneath the text. */
  marker?: string;
  markerStyle?: Style;
  style?: Style;
  /** Stands at the right edge. */
  tag?: string;
}

/** A word that is longer than a line stays whole, so that a name can still be copied. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let line = '';
  for (const [, space = '', word = ''] of text.trim().matchAll(/( *)([^ ]+)/g)) {
    if (line && line.length + space.length + word.length > width) {
      lines.push(line);
      line = word;
    } else line += space + word;
  }
  return [...lines, line];
}

export class Page {
  readonly width: number;
  readonly #color: boolean;
  readonly #lines: string[] = [];

  constructor(width: number, color: boolean) {
    this.width = width;
    this.#color = color;
  }

  paint(text: string, style: Style | undefined): string {
    return this.#color && style && text ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;
  }

  /** Never wrapped. */
  line(text: string, indent = 0): void {
    this.#lines.push((' '.repeat(indent) + text).trimEnd());
  }

  gap(): void {
    if (this.#lines.at(-1)) this.#lines.push('');
  }

  heading(title: string, note = '', style: Style = 'bold'): void {
    this.gap();
    this.paragraph(note, { marker: `${title}   `, markerStyle: style });
  }

  paragraph(text: string, { indent = 0, marker = '', markerStyle, style, tag }: Layout = {}): void {
    const margin = indent + marker.length;
    const lines = wrap(text, this.width - margin);
    if (tag) {
      const besideTag = this.width - margin - tag.length - 2;
      if (besideTag >= NARROWEST_COLUMN) lines.push(...wrap(lines.pop() ?? '', besideTag));
      if ((lines.at(-1)?.length ?? 0) > besideTag) lines.push('');
    }
    const paintedMarker = marker.replace(/\S(?:.*\S)?/, (words) => this.paint(words, markerStyle));
    for (const [index, line] of lines.entries()) {
      const start = index === 0 ? ' '.repeat(indent) + paintedMarker : ' '.repeat(margin);
      const padding = ' '.repeat(Math.max(0, this.width - margin - line.length - (tag?.length ?? 0)));
      const end = tag && index === lines.length - 1 ? padding + this.paint(tag, 'dim') : '';
      this.line(start + this.paint(line, style) + end);
    }
  }

  /** Breaks only between the parts. */
  parts(parts: string[], separator: string, style?: Style): void {
    const lines: string[] = [];
    for (const part of parts) {
      const joined = `${lines.at(-1)}${separator}${part}`;
      if (lines.length > 0 && joined.length <= this.width) lines[lines.length - 1] = joined;
      else lines.push(part);
    }
    for (const line of lines) this.paragraph(line, { style });
  }

  /** The last cell of a row wraps. When the others leave it no room, it goes beneath them. */
  table(rows: { cells: string[]; style?: Style }[]): void {
    const widths = (rows[0]?.cells.slice(0, -1) ?? []).map((_, column) =>
      Math.max(...rows.map(({ cells }) => cells[column]?.length ?? 0)),
    );
    for (const { cells, style } of rows) {
      const marker = widths.map((width, column) => (cells[column] ?? '').padEnd(width + (width > 1 ? 2 : 1))).join('');
      const last = cells.at(-1) ?? '';
      if (2 + marker.length + Math.min(last.length, 24) <= this.width) {
        this.paragraph(last, { indent: 2, marker, markerStyle: style });
      } else {
        const fits = 2 + marker.trimEnd().length <= this.width;
        if (fits) this.line(this.paint(marker.trimEnd(), style), 2);
        else
          this.paragraph(cells.slice(1, -1).join('  '), {
            indent: 2,
            marker: `${cells[0]} `,
            style,
            markerStyle: style,
          });
        if (last) this.paragraph(last, { indent: 6 });
      }
    }
  }

  toString(): string {
    return `${this.#lines.join('\n')}\n`;
  }
}
