// One target for each parser of ours. A target makes an input from a seed, and throws if the parser mishandles it.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { JsonScanner } from '../../src/parsers/json.js';
import { readBundle } from '../../src/sources/read-bundle.js';
import { DEFAULT_LIMITS } from '../../src/support/limits.js';
import { judgeTexts, ownFaults, wrongCitations } from '../helpers/in-memory.js';
import { libraryOutline, outlineOf, quickOutline } from '../helpers/outline.js';
import { mutateBytes, mutateText, randomFrom } from './mutate.js';

const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
const texts = ['sample-bundles/troubled/bundle', 'test/cases']
  .flatMap(filesUnder)
  .filter((path) => !path.endsWith('expected.json'))
  .map((path) => readFileSync(path, 'utf8'))
  .filter((text) => text.length > 0 && text.length < 9000 && !/[\0\r\x1b\ufffd]/.test(text));
const like = (pattern) => texts.filter((text) => pattern.test(text));
const yamls = like(/^apiVersion:/);
const jsons = yamls.flatMap((text) =>
  [4, 0].map((indent) => `${JSON.stringify(parseAllDocuments(text)[0].toJS(), null, indent)}\n`),
);
const nodes = 'NAME   STATUS   ROLES           AGE   VERSION\ncp-1   Ready    control-plane   90d   v1.33.4+rke2r1\n';

function textTarget(corpus, name, compare = () => {}) {
  assert.ok(corpus.length > 0);
  return (seed, keep = () => {}) => {
    const random = randomFrom(seed);
    const text = mutateText(corpus[random(corpus.length)], corpus, random);
    keep(text);
    compare(text);
    const files = { [name]: text, ...(random(2) ? { 'nodes.txt': nodes } : {}) };
    const report = judgeTexts(files, {
      target: random(2) ? '1.34' : undefined,
      phase: random(4) ? undefined : 'pre',
      redact: random(8) === 0,
    });
    assert.deepEqual(ownFaults(report), []);
    if (!report.options.redact)
      assert.deepEqual(
        // A line that equals a secret is rightly struck whole.
        wrongCitations(report, ({ file, excerpt }) => (excerpt === '[redacted]' ? undefined : files[file])),
        [],
      );
  };
}

function compareYaml(text) {
  const expected = /^(?:---|\.\.\.|%)|^\t/m.test(text) || text.length > 12_000 ? undefined : libraryOutline(text);
  if (expected) assert.deepEqual(quickOutline(text), expected);
}

function compareJson(text) {
  const plain = (value) =>
    value === null || (Object.keys(Object(value)).length === 0 && typeof value === 'object')
      ? null
      : typeof value === 'object'
        ? Object.values(value).map(plain)
        : String(value);
  let expected: unknown;
  try {
    expected = JSON.parse(text);
  } catch {
    return;
  }
  const scanner = new JsonScanner(10_000);
  scanner.load(`${text}\n`);
  const scan = scanner.scan(0, 'value');
  assert.equal(scan.outcome, 'done');
  // JSON.parse reorders numeric keys, drops repeated ones and respells numbers, so only its own output is compared.
  const normal = JSON.stringify(expected, null, 1);
  const values = (field) =>
    field.entries().length > 0
      ? field.entries().map(([, value]) => values(value))
      : field.items().length > 0
        ? field.items().map(values)
        : outlineOf(field);
  scanner.load(`${normal}\n`);
  assert.deepEqual(values(scanner.document({}, 0, scanner.scan(0, 'value'), 1).root), plain(expected));
}

function archiveTarget(corpus) {
  assert.ok(corpus.length > 0);
  return async (seed, keep = () => {}) => {
    const random = randomFrom(seed);
    const path = join(tmpdir(), `inquest-fuzz-${process.pid}-${seed}`);
    const bytes = mutateBytes(corpus[random(corpus.length)], random);
    keep(bytes);
    writeFileSync(path, bytes);
    let open = 0;
    const openText = () => {
      assert.equal(open++, 0);
      return { write() {}, end: () => open-- };
    };
    const { files } = await readBundle(path, {
      limits: { ...DEFAULT_LIMITS, unpackedBytes: 2 ** 26 },
      openText,
    }).finally(() => rmSync(path));
    assert.equal(open, 0);
    assert.ok(files.length > 0);
  };
}

const containers = filesUnder('test/fixtures/containers')
  .map((path) => ({ path, bytes: readFileSync(path) }))
  .filter(({ bytes }) => bytes.length < 100_000);
const isZip = ({ bytes }) => bytes.toString('latin1', 0, 2) === 'PK';

export const TARGETS = {
  yaml: textTarget(yamls, 'objects.yaml', compareYaml),
  json: textTarget(jsons, 'objects.json', compareJson),
  tables: textTarget(like(/^NAME|\t/m), 'listing.txt'),
  describe: textTarget(like(/^Name: /m), 'describe.txt'),
  transcripts: textTarget(like(/[$#%>] |^\w{3} [ \d]\d |^\d{4}-|TASK \[|^\+ /m), 'ticket.md'),
  zip: archiveTarget(containers.filter(isZip).map(({ bytes }) => bytes)),
  tar: archiveTarget(containers.filter((each) => !isZip(each)).map(({ bytes }) => bytes)),
};
