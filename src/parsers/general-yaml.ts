// Any YAML, through the `yaml` library. Aliases are followed one step at a time and never expanded.
import type * as Yaml from 'yaml';
import { type Cite, citeSpan, detach, endOfLine } from '../support/cite.js';
import { type Limits, pastLimit } from '../support/limits.js';
import { type Document, type Field, MissingField } from './field.js';

/** The library reads about 1 MB a second and needs a hundred times that in memory. */
const MOST_CHARACTERS = 2 * 2 ** 20;
const MOST_MERGES = 8;

/** Most captures never need the library. It is wanted in the middle of a file, where `import()` cannot be awaited. */
let yaml: typeof Yaml;

export interface YamlScope {
  limits: Limits;
  /** Shared by the items of one list. */
  anchors: Map<string, GeneralField>;
}

interface Parsed {
  document: Document;
  scope: YamlScope;
  lines: Yaml.LineCounter;
  aliases: Map<Yaml.Node, GeneralField | undefined>;
  /** Where the parsed text starts in the document. */
  offset: number;
  firstLine: number;
}

export class GeneralField implements Field {
  readonly exists = true;
  constructor(
    private readonly parsed: Parsed,
    private readonly node: unknown,
    private readonly at: number,
  ) {}

  private child(node: unknown, key: unknown): GeneralField {
    return new GeneralField(this.parsed, node, (key as Yaml.Node | null)?.range?.[0] ?? this.at);
  }

  private target(): GeneralField {
    return (yaml.isAlias(this.node) && this.parsed.aliases.get(this.node)) || this;
  }

  get(key: string): Field {
    return this.entries().find(([name]) => name === key)?.[1] ?? new MissingField(this);
  }

  items(): GeneralField[] {
    const owner = this.target();
    return yaml.isSeq(owner.node) ? owner.node.items.map((item) => owner.child(item, item)) : [];
  }

  entries(merged = new Set<unknown>()): [string, GeneralField][] {
    const owner = this.target();
    if (!yaml.isMap(owner.node) || merged.has(owner.node) || merged.size > MOST_MERGES) return [];
    merged.add(owner.node);
    const own = owner.node.items.map(({ key, value }): [string, GeneralField] => [
      String(yaml.isScalar(key) ? key.value : ''),
      owner.child(value, key),
    ]);
    const bases = own.filter(([key]) => key === '<<').flatMap(([, base]) => [base, ...base.items()]);
    return [...own.filter(([key]) => key !== '<<'), ...bases.flatMap((base) => base.entries(merged))];
  }

  text(): string | undefined {
    const { node } = this.target();
    if (!yaml.isScalar(node)) return undefined;
    const value = String(node.value ?? '');
    return node.type === 'PLAIN' && isNull(value) ? undefined : detach(value);
  }

  cite(withContext = false): Cite {
    const { document, lines, offset, firstLine } = this.parsed;
    const { line, col } = lines.linePos(this.at);
    const start = offset + this.at - (col - 1);
    const end = endOfLine(document.text, start);
    const number = firstLine + line - 1;
    if (end - start < 400) return citeSpan(document.origin, document.text, start, end, number, withContext);
    const part = document.text.slice(offset + this.at, Math.min(end, offset + this.at + 200));
    return { origin: document.origin, line: number, text: detach(`…${part}…`) };
  }
}

export const isNull = (plain: string): boolean =>
  plain === '' || plain === '~' || plain === 'null' || plain === 'Null' || plain === 'NULL';

function nestsDeeperThan(text: string, most: number): boolean {
  let depth = 0;
  for (const [mark] of text.matchAll(/[[\]{}]/g)) {
    depth = mark === '[' || mark === '{' ? depth + 1 : Math.max(0, depth - 1);
    if (depth > most) return true;
  }
  return new RegExp(`^(?: {${most * 4}}| *(?:[-?] ){${most}})`, 'm').test(text);
}

function refusal(text: string, limits: Limits): string | undefined {
  if (text.length > MOST_CHARACTERS)
    return 'is over 2 MiB and not in block style; save it as JSON or as kubectl prints it';
  if (nestsDeeperThan(text, limits.depth)) return `has a depth that ${pastLimit(limits, 'depth')}`;
  const aliases = text.match(/[\s,[{]\*[\w-]/g)?.length ?? 0;
  return aliases > limits.yamlAliases ? `has a number of aliases that ${pastLimit(limits, 'yamlAliases')}` : undefined;
}

/** Recovering from thousands of errors in a row overflows the library's stack. */
function tryParse(text: string): Yaml.Document.Parsed | undefined {
  try {
    return yaml.parseDocument(text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Parses `text`, which stands at `offset` and `firstLine` of the document. A fault is left on the document. */
export function parseGeneralYaml(
  document: Document,
  scope: YamlScope,
  text: string,
  offset: number,
  firstLine: number,
): Field {
  yaml ??= require('yaml');
  const lines = new yaml.LineCounter();
  const parsed: Parsed = { document, scope, lines, aliases: new Map(), offset, firstLine };
  const refused = refusal(text, scope.limits);
  // The library's own count misses lines after a syntax error.
  for (let at = 0; at >= 0; at = refused ? -1 : text.indexOf('\n', at) + 1 || -1) lines.addNewLine(at);
  const read = refused ? undefined : tryParse(text);
  if (!read) {
    document.fault ??= refused ?? 'is not valid YAML';
    return new GeneralField(parsed, null, 0);
  }
  const { contents, errors } = read;
  const [error] = errors;
  if (error)
    document.fault ??= `is not valid YAML at line ${firstLine + lines.linePos(error.pos[0]).line - 1} (${error.code})`;
  if (/[&*]/.test(text)) {
    yaml.visit(contents, {
      Node(_, node) {
        if (yaml.isAlias(node)) parsed.aliases.set(node, scope.anchors.get(node.source));
        else if (node.anchor) scope.anchors.set(node.anchor, new GeneralField(parsed, node, node.range?.[0] ?? 0));
      },
    });
  }
  return new GeneralField(parsed, contents, contents?.range?.[0] ?? 0);
}
