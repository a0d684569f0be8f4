import { isUtf8 } from 'node:buffer';

/** A name that is not UTF-8 is read as Latin-1, which keeps different names different. */
export function decodeName(bytes: Buffer): string {
  return bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');
}

/** Nothing is written to disk, so `../` and a leading `/` are harmless and stay as they are. */
export function withoutLeadingDot(name: string): string {
  let start = 0;
  while (name.startsWith('./', start)) start += 2;
  return name.slice(start);
}

export function isMacMetadata(name: string): boolean {
  return /(?:^|\/)(?:__MACOSX\/|\.DS_Store$|\._[^/]*$)/.test(name);
}
