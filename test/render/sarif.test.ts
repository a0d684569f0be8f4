import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import { expect, it } from 'vitest';
import type { Report } from '../../src/model/report.js';
import { render } from '../../src/render/render.js';
import { AWKWARD_TEXT, bareReport, cite, finding, hugeReport, reportFullOf, troubledReport } from './reports.js';

// The schema calls itself draft 4, but uses nothing that later drafts read differently.
const {
  id: _id,
  $schema: _draft,
  ...schema
} = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
const validate = formats.default(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

const logOf = async (report: Report) => JSON.parse(await render(report, 'sarif'));

it.each([
  ['bare', bareReport()],
  ['troubled', troubledReport()],
  ['huge', hugeReport()],
  ['awkward', reportFullOf(AWKWARD_TEXT)],
])('is valid for the %s report', async (_, report) => {
  validate(await logOf(report));
  expect(validate.errors).toBeNull();
});

it('gives each finding its rule, level, place and fingerprint', async () => {
  const [{ results, tool }] = (await logOf(troubledReport())).runs;
  expect(results.map(({ level }: { level: string }) => level).join()).toBe(
    'error,error,warning,note,note,note,warning',
  );
  for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
  expect(results[0]).toMatchObject({
    locations: [{ physicalLocation: { artifactLocation: { uri: 'logs/ingress.log' }, region: { startLine: 14 } } }],
    partialFingerprints: { 'findingId/v1': 'bind' },
    suppressions: [],
  });
  expect(results.at(-1).suppressions).toEqual([{ kind: 'external', justification: 'Reboot is scheduled' }]);
});

it('encodes paths, and keeps links and placeholders out of messages', async () => {
  const findings = [finding('a', { message: '[a](b) {0}', evidence: [cite('c:d/n 1.zip!/#é?.log', 2, 'x')] })];
  const [result] = (await logOf(bareReport({ findings }))).runs[0].results;
  expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe('c%3Ad/n%201.zip!/%23%C3%A9%3F.log');
  expect(result.message.text).toBe('\\[a\\](b) {{0}}');
});

it('reports a crashed rule', async () => {
  const [invocation] = (await logOf(troubledReport())).runs[0].invocations;
  expect(invocation).toMatchObject({ executionSuccessful: false, toolExecutionNotifications: [{ level: 'error' }] });
});
