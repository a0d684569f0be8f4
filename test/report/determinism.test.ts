import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyze, render } from '../../src/index.js';
import { tar } from '../sources/support/pack.js';
import { judge } from '../support/capture.js';

const SAMPLE = 'sample-bundles/troubled/bundle';

test.each(['json', 'html', 'md'])(
  'the built command gives the bytes of the source as %s, in any time zone and locale',
  async (format) => {
    const expected = await render(await analyze(SAMPLE), format);
    for (const env of [
      { TZ: 'Pacific/Chatham', LANG: 'tr_TR.UTF-8', LC_ALL: 'tr_TR.UTF-8' },
      { TZ: 'America/St_Johns', LANG: 'C' },
    ]) {
      expect(
        execFileSync(process.execPath, ['dist/bin/inquest.mjs', 'analyze', SAMPLE, '--format', format], {
          env,
          encoding: 'utf8',
        }),
      ).toBe(expected);
    }
  },
);

test("the order of an archive's members changes nothing but the archive's own hash", async () => {
  const members = readdirSync(SAMPLE, { recursive: true })
    .filter((name) => name !== 'logs')
    .map((name) => [name, readFileSync(join(SAMPLE, name))]);
  const orders = fc.sample(fc.shuffledSubarray(members, { minLength: members.length }), { seed: 6, numRuns: 4 });
  const [first, ...others] = await Promise.all(
    orders.map(async (order) => {
      const report = await judge({ 'capture.tar': await tar(Object.fromEntries(order)) });
      return { ...report, files: report.files.slice(1) };
    }),
  );
  expect(first.verdict).toBe('rejected');
  for (const other of others) expect(other).toEqual(first);
});
