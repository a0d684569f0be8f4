import { expect, it } from 'vitest';
import { bareReport, finding, troubledReport } from './reports.js';
import { closedSchemaErrors, schemaErrors } from './schema-errors.js';

it('describes every field of a full report, and asks no more than a bare one has', () => {
  expect(closedSchemaErrors(troubledReport())).toEqual([]);
  expect(closedSchemaErrors(bareReport())).toEqual([]);
});

it('is open to added fields, which the closed copy notices', () => {
  const report = { ...bareReport(), findings: [{ ...finding('a'), novel: 1 }] };
  expect(schemaErrors(report)).toEqual([]);
  expect(closedSchemaErrors(report)).toEqual(['/findings/0 must NOT have additional properties novel']);
});

it.each([{ verdict: 'fine' }, { capturedAt: '2026-07-14 10:42' }, { findings: undefined }])('rejects %o', (fields) => {
  expect(schemaErrors({ ...bareReport(), ...fields })).toHaveLength(1);
});
