import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { Budget } from '../../src/sources/budget.js';
import { ByteReader, type Chunks } from '../../src/sources/byte-reader.js';
import { DEFAULT_LIMITS } from '../../src/support/limits.js';
import { tar, zip } from './support/pack.js';
import { folderWith, readBytes, readPath } from './support/read.js';
import { A_TEXT, B_TEXT, fixture, noisyText } from './support/samples.js';

const FOUR_FILES = { a: A_TEXT, b: A_TEXT, c: A_TEXT, d: A_TEXT };

function refusal(limit: number, flag: string) {
  return { kind: 'limit', message: expect.stringContaining(`is past the limit of ${limit}; raise it with ${flag}`) };
}

describe('the nesting limit', () => {
  it('stops the archive that is too deep, and nothing else', async () => {
    const archive = zip({ 'one.zip': zip({ 'two.zip': zip({ deep: A_TEXT }), a: A_TEXT }), b: B_TEXT });
    const reading = await readBytes(archive, { limits: { nesting: 2 } });
    expect(reading.problems).toEqual({ 'one.zip!/two.zip': 'limit' });
    expect(reading.file('one.zip!/two.zip')?.problem).toEqual(refusal(2, '--max-nesting'));
    expect(reading.wholeTexts).toEqual({ 'one.zip!/a': A_TEXT, b: B_TEXT });
  });

  it('counts layers of compression', async () => {
    const twice = gzipSync(gzipSync(A_TEXT));
    expect((await readBytes(twice, { limits: { nesting: 2 } })).wholeTexts).toEqual({ input: A_TEXT });
    expect((await readBytes(twice, { limits: { nesting: 1 } })).problems).toEqual({ input: 'limit' });
  });
});

describe('the member limit', () => {
  it.each([tar, zip])('stops an archive (%#)', async (pack) => {
    const archive = await pack(FOUR_FILES);
    const reading = await readBytes(archive, { limits: { members: 3 } });
    expect(Object.keys(reading.wholeTexts)).toEqual(['a', 'b', 'c']);
    expect(reading.file('input')?.problem).toEqual(refusal(3, '--max-members'));
    expect((await readBytes(archive, { limits: { members: 4 } })).problems).toEqual({});
  });

  it('stops a folder at the first file too many', async () => {
    const reading = await readPath(folderWith(FOUR_FILES), { members: 2 });
    expect(reading.files.slice(2)).toMatchObject([{ path: 'c', problem: refusal(2, '--max-members') }]);
  });

  it('also bounds headers that are no members', () => {
    const budget = new Budget({ ...DEFAULT_LIMITS, members: 10 });
    expect(() => {
      for (let count = 0; count < 1e6; count++) budget.countHeader();
    }).toThrow('--max-members');
  });
});

describe('the limit on unpacked bytes', () => {
  const limits = { unpackedBytes: 1_000_000 };

  it.each([
    ['gzip', gzipSync(Buffer.alloc(8e6))],
    ['gzip twice', gzipSync(gzipSync(Buffer.alloc(8e6)))],
    ['xz', fixture('zeros.xz')],
    ['zstd', fixture('zeros.zst')],
    ['bzip2', fixture('zeros.bz2')],
    ['zip with no declared size', zip({ zeros: Buffer.alloc(8e6) }, { descriptor: 'signed' })],
  ])('stops zeros in %s', async (_, bytes) => {
    const reading = await readBytes(bytes, { limits });
    expect(reading.file('input')?.problem).toEqual(refusal(1_000_000, '--max-unpacked-bytes'));
  });

  it('gives the text up to the limit, and says that it is not whole', async () => {
    const reading = await readBytes(gzipSync(B_TEXT), { limits: { unpackedBytes: 100 } });
    expect(reading.partialTexts).toEqual({ input: B_TEXT.slice(0, 100) });
  });

  it('refuses a declared size unread', async () => {
    const contents = { huge: 'x'.repeat(2e6), a: A_TEXT };
    const fromTar = await readBytes(await tar(contents), { limits });
    expect(fromTar.problems).toEqual({ input: 'limit', huge: 'limit' });
    expect(fromTar.opened).toEqual([]);
    const fromZip = await readBytes(zip(contents), { limits });
    expect(fromZip.problems).toEqual({ input: 'limit', huge: 'limit' });
    expect(fromZip.opened.map(({ path }) => path)).toEqual(['a']);
  });

  it('adds up the archives of a bundle, and spares its plain files', async () => {
    const archive = await tar({ text: 'x'.repeat(600_000) });
    const reading = await readPath(
      folderWith({ '1.tar': archive, '2.tar': archive, '3.txt': 'x'.repeat(2e6) }),
      limits,
    );
    expect(reading.problems).toEqual({ '2.tar': 'limit', '2.tar!/text': 'limit' });
    expect(Object.keys(reading.wholeTexts)).toEqual(['1.tar!/text', '3.txt']);
  });

  it('does not charge a tarball in a zip twice', async () => {
    const tarball = await tar({ text: noisyText(900_000) });
    for (const inner of [tarball, gzipSync(tarball)]) {
      const reading = await readBytes(zip({ inner }), { limits });
      expect(reading.problems).toEqual({});
      expect(Object.keys(reading.wholeTexts)).toEqual(['inner!/text']);
    }
  });

  it('gives extreme expansion a sixteenth of the limit, and then begins nothing new', async () => {
    const chunk = Buffer.alloc(2 ** 20);
    async function* endless(): Chunks {
      for (;;) yield chunk;
    }
    const budget = new Budget(DEFAULT_LIMITS);
    const [first, second] = [1, 2].map(() => budget.meter(endless(), new ByteReader(Buffer.alloc(0))));
    await first?.drain();
    await second?.drain();
    expect(first).toMatchObject({ position: DEFAULT_LIMITS.unpackedBytes / 16, problem: { kind: 'limit' } });
    expect(second).toMatchObject({ position: 0, problem: { kind: 'limit' } });
  });
});
