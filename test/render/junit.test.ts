import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { expect, it } from 'vitest';
import type { Report } from '../../src/model/report.js';
import { render } from '../../src/render/render.js';
import { AWKWARD_TEXT, bareReport, check, finding, reportFullOf, troubledReport } from './reports.js';

/** Throws unless the XML is well formed. */
async function parsed(report: Report): Promise<{ totals: Record<string, string>; outcomes: Record<string, string> }> {
  const outcomes: Record<string, string> = {};
  let totals = {};
  let current = '';
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    if (name === 'testsuite') totals = attributes;
    if (name === 'testcase') current = attributes.name ?? '';
    if (/^(?:testcase|failure|error|skipped)$/.test(name)) outcomes[current] = name === 'testcase' ? 'pass' : name;
  });
  parser.write(await render(report, 'junit')).close();
  return { totals, outcomes };
}

it('has one test for each check, and no unknown passes', async () => {
  const { totals, outcomes } = await parsed(troubledReport());
  expect(outcomes).toEqual({
    'nodes-ready': 'pass',
    'workloads-ready': 'failure',
    'gitops-aligned': 'error',
    'backup-verified': 'skipped',
    'old-runtime-released': 'skipped',
    'plans-complete': 'skipped',
  });
  expect(totals).toMatchObject({ tests: '6', failures: '1', errors: '1', skipped: '3' });
});

it('makes every unknown an error when strict', async () => {
  expect((await parsed(troubledReport({ options: { strict: true } }))).outcomes['backup-verified']).toBe('error');
});

it('fails for a blocker that fails no check', async () => {
  const report = bareReport({
    verdict: 'rejected',
    findings: [finding('etcd', { severity: 'blocker' })],
    acceptance: [check('nodes-ready', 'pass')],
  });
  expect((await parsed(report)).outcomes).toEqual({ 'nodes-ready': 'pass', 'no-other-blockers': 'failure' });
});

it('is well formed for any text', async () => {
  const anyUnits = fc.string({ unit: fc.oneof(fc.nat(0xa0), fc.nat(0xffff)).map((code) => String.fromCharCode(code)) });
  await fc.assert(
    fc.asyncProperty(anyUnits, async (text) => {
      expect((await parsed(reportFullOf(text))).totals.failures).toBe('1');
    }),
    { examples: [[AWKWARD_TEXT]] },
  );
});
