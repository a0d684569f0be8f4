import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { analyze } from '../../src/index.js';
import { closedSchemaErrors } from './schema-errors.js';

const sample = (path: string): string => fileURLToPath(new URL(`../../sample-bundles/${path}`, import.meta.url));

it('describes every field of a real report', async () => {
  const report = await analyze([sample('troubled/bundle')], { before: [sample('troubled/before')] });
  expect(report.findings).not.toEqual([]);
  expect(closedSchemaErrors(report)).toEqual([]);
});
