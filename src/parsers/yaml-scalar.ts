// The scalar forms that kubectl writes. Each function gives undefined for anything else, which goes to the library.

const ESCAPES: Record<string, string> = {
  n: '\n',
  t: '\t',
  r: '\r',
  e: '\x1b',
  '"': '"',
  '\\': '\\',
  '/': '/',
  ' ': ' ',
};

/** A single line break becomes a space, and each further one stays. */
function fold(text: string): string {
  if (!text.includes('\n')) return text;
  const lines = text.split('\n');
  let folded = trimBlanks(lines[0] ?? '', false, true);
  let breaks = 0;
  for (let i = 1; i < lines.length; i++) {
    const isLast = i === lines.length - 1;
    const line = trimBlanks(lines[i] ?? '', true, !isLast);
    if (line === '' && !isLast) breaks++;
    else {
      folded += (breaks ? '\n'.repeat(breaks) : ' ') + line;
      breaks = 0;
    }
  }
  return folded;
}

/** Unlike `trim`, leaves other kinds of white space alone. */
export function trimBlanks(text: string, left = true, right = true): string {
  const isBlank = (at: number): boolean => text[at] === ' ' || text[at] === '\t' || text[at] === '\n';
  let from = 0;
  let to = text.length;
  while (left && from < to && isBlank(from)) from++;
  while (right && to > from && isBlank(to - 1)) to--;
  return text.slice(from, to);
}

export function plainScalar(source: string): string | undefined {
  if (/^(?:[!&*%@`,[\]{}#|>]|[-?:](?:\s|$))|\s#|:(?:\s|$)/.test(source)) return undefined;
  return fold(source);
}

export function quotedScalar(source: string): string | undefined {
  const quote = source.charAt(0);
  if (source.length < 2 || !source.endsWith(quote)) return undefined;
  const body = source.slice(1, -1);
  if (quote === "'") return body.replaceAll("''", '').includes("'") ? undefined : fold(body).replaceAll("''", "'");
  if (!body.includes('\\')) return body.includes('"') ? undefined : fold(body);
  if (/["\\]/.test(body.replace(/\\[ntre"\\/ ]/g, '')) || /\\[ \t]+\n/.test(body)) return undefined;
  return fold(body).replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
}

/** `source` runs from the `|` to the end of the entry. */
export function literalScalar(source: string, parentIndent: number): string | undefined {
  const [header, ...lines] = trimEndBreaks(source).split('\n');
  const indent = lines[0]?.search(/[^ ]/) ?? -1;
  if ((header !== '|' && header !== '|-') || indent <= parentIndent) return undefined;
  if (lines.some((line) => line !== '' && line.search(/[^ ]/) < indent)) return undefined;
  return lines.map((line) => line.slice(indent)).join('\n') + (header === '|' ? '\n' : '');
}

function trimEndBreaks(text: string): string {
  let to = text.length;
  while (text[to - 1] === '\n') to--;
  return text.slice(0, to);
}
