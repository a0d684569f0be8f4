import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { isMap, isScalar, isSeq, LineCounter, type Node, parseDocument, type YAMLMap } from 'yaml';
import { InputError } from '../support/errors.js';

export interface TeamFile {
  text: string;
  sha256: string;
}

export async function readTeamFile(path: string): Promise<TeamFile> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`${path} ${error.code === 'ENOENT' ? 'does not exist' : `cannot be read (${error.code})`}.`);
  });
  const encoding =
    bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8';
  return { text: new TextDecoder(encoding).decode(bytes), sha256: createHash('sha256').update(bytes).digest('hex') };
}

/** One entry of a list that a team wrote. Every mistake is an error with its line. */
export class ListEntry {
  constructor(
    private readonly map: YAMLMap,
    private readonly failAt: (node: unknown, message: string) => never,
  ) {}

  fail(key: string, message: string): never {
    return this.failAt(this.map.get(key, true) ?? this.map, message);
  }

  optional(key: string): string | undefined {
    const node: unknown = this.map.get(key, true);
    if (node !== undefined && !isScalar(node)) this.fail(key, `"${key}" must be text`);
    return (node && String(node.value ?? '').trim()) || undefined;
  }

  required(key: string): string {
    return this.optional(key) ?? this.fail(key, `"${key}" is missing`);
  }

  /** One text, or a list of them. */
  texts(key: string): string[] {
    const node: unknown = this.map.get(key, true);
    if (!isSeq(node)) return [this.required(key)];
    if (node.items.length === 0) this.fail(key, `"${key}" is empty`);
    return node.items.map((item) =>
      isScalar(item) ? String(item.value) : this.failAt(item, `each of "${key}" must be text`),
    );
  }
}

/** Reads `name: [entries]`, or the bare list. */
export function parseList(path: string, text: string, name: string, keys: readonly string[]): ListEntry[] {
  const lines = new LineCounter();
  const fail = (offset: number, message: string): never => {
    throw new InputError(`${path}:${lines.linePos(offset).line}: ${message}.`);
  };
  const failAt = (node: unknown, message: string): never => fail((node as Node | null)?.range?.[0] ?? 0, message);
  const { contents, errors } = parseDocument(text, { lineCounter: lines, schema: 'failsafe', prettyErrors: false });
  if (errors[0]) fail(errors[0].pos[0], `not valid YAML: ${errors[0].message}`);
  const checkKeys = (map: YAMLMap, allowed: readonly string[]): void => {
    const stray = map.items.find(({ key }) => !isScalar(key) || !allowed.includes(String(key.value)))?.key;
    if (stray) failAt(stray, `unknown key "${String(stray)}"; expected ${allowed.join(', ')}`);
  };
  if (isMap(contents)) checkKeys(contents, [name]);
  const list: unknown = isMap(contents) ? contents.get(name, true) : contents;
  if (!isSeq(list)) return failAt(list, `expected a list under "${name}"`);
  return list.items.map((item) => {
    if (!isMap(item)) return failAt(item, `expected an entry with ${keys.join(', ')}`);
    checkKeys(item, keys);
    return new ListEntry(item, failAt);
  });
}
