// A document as nested [line, value] pairs, from our readers and from the `yaml` library, so that they can be compared.
import { isAlias, isMap, isSeq, LineCounter, parseDocument } from 'yaml';
import { parseYaml } from '../../src/parsers/block-yaml.js';
import { DEFAULT_LIMITS } from '../../src/support/limits.js';

export function outlineOf(field) {
  const entries = field.entries();
  const items = field.items();
  if (entries.length > 0) return entries.map(([key, value]) => [key, field.get(key).cite().line, outlineOf(value)]);
  return items.length > 0 ? items.map(outlineOf) : (field.text() ?? null);
}

export function quickOutline(text) {
  const document = parseYaml({ bundle: 0, path: 'a.yaml' }, text, 1, { limits: DEFAULT_LIMITS, anchors: new Map() });
  return outlineOf(document.root);
}

/** Undefined if the library rejects the text, or if it is not one map without aliases and odd keys. */
export function libraryOutline(text) {
  const lineCounter = new LineCounter();
  const { contents, errors } = parseDocument(text, { lineCounter, schema: 'failsafe' });
  let isComparable = errors.length === 0 && isMap(contents);
  const walk = (node) => {
    if (
      isAlias(node) ||
      (isMap(node) &&
        node.items.some(({ key }) => typeof key?.value !== 'string' || key.source === '' || key.value === '<<'))
    )
      isComparable = false;
    if (!isComparable || !node || node.items?.length === 0) return null;
    if (isMap(node))
      return node.items.map(({ key, value }) => [key.value, lineCounter.linePos(key.range[0]).line, walk(value)]);
    if (isSeq(node)) return node.items.map(walk);
    return node.type === 'PLAIN' && /^(?:|~|null|Null|NULL)$/.test(node.value ?? '') ? null : String(node.value);
  };
  const outline = walk(contents);
  return isComparable ? outline : undefined;
}
