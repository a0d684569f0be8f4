import { isAscii, isUtf8 } from 'node:buffer';

const ESCAPE_SEQUENCE = /\x1b(?:\[[0-?]{0,64}[ -/]?[@-~]|\][^\x07\x1b\n]{0,512}(?:\x07|\x1b\\)?|[()][A-Z0-9]|[=>])/g;

/** What a terminal would show of a line: the last text after a carriage return, with backspaces applied. */
function asShown(line: string): string {
  const shown: string[] = [];
  for (const character of line.split('\r').findLast((part) => part !== '') ?? '') {
    if (character === '\b') shown.pop();
    else shown.push(character);
  }
  return shown.join('');
}

/** Bytes as plain text: UTF-8 or else Latin-1, with LF line ends, no colour codes and ordinary spaces. Lines keep their numbers. */
export function decodeText(bytes: Buffer): string {
  const isPlain = isAscii(bytes);
  let text = bytes.toString(isPlain || !isUtf8(bytes) ? 'latin1' : 'utf8');
  if (!isPlain) text = text.replace(/[\u00a0\u2007\u202f]/g, ' ').replace(/^[\ufeff\u200b]/gm, '');
  if (text.includes('\x1b')) text = text.replace(ESCAPE_SEQUENCE, '');
  if (text.includes('\r')) text = text.includes('\n') ? text.replaceAll('\r\n', '\n') : text.replaceAll('\r', '\n');
  if (!text.includes('\r') && !text.includes('\b')) return text;
  return text
    .split('\n')
    .map((line) => (/[\r\b]/.test(line) ? asShown(line) : line))
    .join('\n');
}
