import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tar, zip } from './support/pack.js';
import { readBytes } from './support/read.js';
import { fixture, noisyText, PAIR, withFlippedBit } from './support/samples.js';

const RUNS = { seed: 20260714, numRuns: 120 };
const pairTar = await tar(PAIR);
const large = { ...PAIR, large: noisyText(80_000) };

/** `magicBytes` must be there before a file can be known for an archive. */
const ARCHIVES = [
  { name: 'tar', bytes: pairTar, magicBytes: 265, hasChecksums: false },
  { name: 'tar.gz', bytes: gzipSync(pairTar), magicBytes: 2 },
  { name: 'large tar.gz', bytes: gzipSync(await tar(large)), magicBytes: 2, contents: large },
  { name: 'tar.xz', bytes: fixture('pair.tar.xz'), magicBytes: 6 },
  { name: 'tar.zst', bytes: fixture('pair.tar.zst'), magicBytes: 4 },
  { name: 'tar.bz2', bytes: fixture('pair.tar.bz2'), magicBytes: 10 },
  { name: 'zip', bytes: zip(PAIR), magicBytes: 4 },
  { name: 'zip64', bytes: fixture('zip64.zip'), magicBytes: 4 },
  { name: 'streamed zip', bytes: zip(large, { descriptor: 'signed' }), magicBytes: 4, contents: large },
  { name: 'stored streamed zip', bytes: zip(PAIR, { method: 0, descriptor: 'wide' }), magicBytes: 4 },
];

describe.each(ARCHIVES)('a $name', ({ bytes, magicBytes, contents = PAIR, hasChecksums = true }) => {
  const expected: Record<string, string> = contents;
  const chunkSizes = fc.integer({ min: Math.ceil(bytes.length / 200), max: bytes.length });
  const offsets = fc.integer({ min: magicBytes, max: bytes.length - 1 });

  it('reads the same in chunks of any size', () =>
    fc.assert(
      fc.asyncProperty(chunkSizes, async (chunkBytes) => {
        const reading = await readBytes(bytes, { chunkBytes });
        expect(reading.wholeTexts).toEqual(expected);
        expect(reading.problems).toEqual({});
      }),
      { ...RUNS, numRuns: 30 },
    ));

  it('is reported when cut at any byte, and yields only true text', () =>
    fc.assert(
      fc.asyncProperty(offsets, chunkSizes, async (length, chunkBytes) => {
        const reading = await readBytes(bytes.subarray(0, length), { chunkBytes });
        expect(reading.problems.input).toBe('cut');
        expect(expected).toMatchObject(reading.wholeTexts);
        for (const [path, text] of Object.entries(reading.partialTexts)) {
          expect(reading.problems[path]).toBe('cut');
          if (path !== 'input') expect(expected[path]?.startsWith(text)).toBe(true);
        }
      }),
      RUNS,
    ));

  if (hasChecksums)
    it('is reported when any bit flips, unless nothing in it changed', () =>
      fc.assert(
        fc.asyncProperty(offsets, fc.nat(7), async (at, bit) => {
          const reading = await readBytes(withFlippedBit(bytes, at, bit));
          if (Object.keys(reading.problems).length === 0) expect(reading.wholeTexts).toEqual(expected);
        }),
        RUNS,
      ));

  it('never takes the members after it down, however it is damaged', () =>
    fc.assert(
      fc.asyncProperty(offsets, fc.uint8Array({ minLength: 1, maxLength: 8 }), async (at, junk) => {
        const inner = Buffer.concat([bytes.subarray(0, at), junk, bytes.subarray(at + junk.length)]);
        const reading = await readBytes(await tar({ inner, after: 'still here\n' }));
        expect(reading.wholeTexts.after).toBe('still here\n');
        expect(reading.problems.input).toBeUndefined();
      }),
      { ...RUNS, numRuns: 40 },
    ));
});
