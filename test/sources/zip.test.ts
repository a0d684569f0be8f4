import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { tar, type ZipStyle, zip } from './support/pack.js';
import { readBytes } from './support/read.js';
import { A_TEXT, B_TEXT, fixture, noisyText, PAIR, sha256, withFlippedBit } from './support/samples.js';

const STYLES: ZipStyle[] = [0, 8].flatMap((method) =>
  ([undefined, 'signed', 'unsigned', 'wide'] as const).map((descriptor) => ({ method, descriptor })),
);

describe.each(STYLES)('zip with method $method and descriptor $descriptor', (style) => {
  it('reads small, empty and large members', async () => {
    const large = noisyText(1_200_000);
    const reading = await readBytes(zip({ 'a.txt': A_TEXT, empty: '', 'logs/': '', large, last: 'no newline' }, style));
    expect(reading.problems).toEqual({});
    expect(reading.files.slice(1).map((file) => file.sha256)).toEqual([A_TEXT, '', large, 'no newline'].map(sha256));
  });

  it('reads a zip inside a zip', async () => {
    const reading = await readBytes(zip({ 'inner.zip': zip({ a: A_TEXT }, style), b: B_TEXT }, style));
    expect(reading.wholeTexts).toEqual({ 'inner.zip!/a': A_TEXT, b: B_TEXT });
    expect(reading.problems).toEqual({});
  });

  it('reports a damaged member and reads the next', async () => {
    const reading = await readBytes(withFlippedBit(zip({ b: B_TEXT, a: A_TEXT }, style), 300));
    expect(reading.wholeTexts).toEqual({ a: A_TEXT });
    expect(reading.problems).toEqual({ input: 'corrupt', b: 'corrupt' });
  });
});

describe('zip', () => {
  it.each(['streamed.zip', 'zip64.zip', 'bzip2.zip'])('reads %s, from Info-ZIP', async (name) => {
    const reading = await readBytes(fixture(name));
    expect(reading.wholeTexts).toEqual(PAIR);
    expect(reading.problems).toEqual({});
  });

  it('reads an archive with no members', async () => {
    const reading = await readBytes(zip({}));
    expect(reading.files).toMatchObject([{ content: 'archive', form: 'zip' }]);
    expect(reading.problems).toEqual({});
  });

  it('reads names from Windows, and keeps odd ones', async () => {
    const archive = zip({ 'logs\\': '', 'logs\\f\x81r.txt': A_TEXT, '../up': A_TEXT }, { nameEncoding: 'latin1' });
    expect((await readBytes(archive)).files.map(({ path }) => path)).toEqual(['input', 'logs/für.txt', '../up']);
  });

  it('lists a symbolic link as skipped', async () => {
    const reading = await readBytes(fixture('link.zip'));
    expect(reading.file('link')).toMatchObject({ content: 'skipped', form: 'symbolic link, not followed' });
    expect(reading.wholeTexts).toEqual({ 'a.txt': A_TEXT });
  });

  it('reports an encrypted member and reads the next', async () => {
    const reading = await readBytes(fixture('encrypted.zip'));
    expect(reading.problems).toEqual({ 'logs/b.log': 'unreadable' });
    expect(reading.file('logs/b.log')?.problem?.message).toContain('encrypted');
    expect(reading.wholeTexts).toEqual({ 'a.txt': A_TEXT });
  });

  it('reports a method that it does not know', async () => {
    expect((await readBytes(zip({ a: A_TEXT }, { method: 9 }))).problems).toEqual({ a: 'unreadable' });
  });

  it('is cut without its directory, and still yields its members', async () => {
    const contents = { ...PAIR, short: 'no newline' };
    const archive = zip(contents, { descriptor: 'signed' });
    const reading = await readBytes(archive.subarray(0, archive.indexOf('PK\x01\x02')));
    expect(reading.wholeTexts).toEqual(contents);
    expect(reading.problems).toEqual({ input: 'cut' });
  });

  it('is corrupt when its directory disagrees with its members', async () => {
    expect((await readBytes(withFlippedBit(zip(PAIR), 30))).problems).toEqual({ input: 'corrupt' });
  });

  it('does not drop a second archive after the first in silence', async () => {
    expect((await readBytes(Buffer.concat([zip(PAIR), zip(PAIR)]))).problems).toEqual({ input: 'corrupt' });
  });

  it('keeps its other members when archives inside it are broken', async () => {
    const inner = gzipSync(await tar({ a: A_TEXT }));
    const archive = zip({ 'cut.tgz': inner.subarray(0, -4), 'bad.tgz': withFlippedBit(inner, -6), b: B_TEXT });
    const reading = await readBytes(archive);
    expect(reading.problems).toEqual({ 'cut.tgz': 'cut', 'bad.tgz': 'corrupt' });
    expect(reading.wholeTexts).toEqual({ 'cut.tgz!/a': A_TEXT, 'bad.tgz!/a': A_TEXT, b: B_TEXT });
  });
});
