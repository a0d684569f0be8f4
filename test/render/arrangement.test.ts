import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Finding, Report } from '../../src/model/report.js';
import { viewOf } from '../../src/render/view/view.js';
import { bareReport, finding } from './reports.js';

const CAPS = { citations: 2, subjects: 2, rows: 2, files: 2 };

function outline(findings: Finding[], fields: Partial<Report> = {}): Record<string, string[][]> {
  const { sections } = viewOf(bareReport({ findings, ...fields }), CAPS);
  return Object.fromEntries(
    sections.map(({ id, items }) => [id, items.map((item) => [item, ...item.symptoms].map((each) => each.id))]),
  );
}

it('puts the root of a blocker first, however mild it is, with all that follows from it', () => {
  const findings = [
    finding('root', { severity: 'info' }),
    finding('middle', { causedBy: ['root'] }),
    finding('leaf', { severity: 'blocker', causedBy: ['middle'] }),
  ];
  expect(outline(findings)).toEqual({ 'fix-first': [['root', 'middle', 'leaf']] });
});

it('shows a symptom under its first cause, and points to it from the second', () => {
  const findings = [finding('a'), finding('b'), finding('both', { severity: 'blocker', causedBy: ['a', 'b'] })];
  expect(outline(findings)).toEqual({ 'fix-first': [['a', 'both'], ['b']] });
  const second = viewOf(bareReport({ findings }), CAPS).sections[0]?.items[1];
  expect(second?.otherSymptoms).toMatchObject([{ id: 'both', number: 1 }]);
});

it('does not hide a blocker beneath a waived cause', () => {
  const findings = [
    finding('cause', { waived: { reason: 'known' } }),
    finding('symptom', { severity: 'blocker', causedBy: ['cause'] }),
  ];
  expect(outline(findings)).toEqual({ 'fix-first': [['symptom']], waived: [['cause']] });
});

it('calls harmless only what is known to be', () => {
  const findings = ['capture/warning', 'capture/contains-credentials', 'node/cordoned'].map((rule) =>
    finding(rule, { rule, severity: 'info' }),
  );
  expect(outline(findings).harmless).toEqual([['capture/warning']]);
  const progress = { state: 'under-way', nodesDone: 1, nodes: 2 } as const;
  expect(outline(findings, { progress }).harmless).toEqual([['capture/warning'], ['node/cordoned']]);
});

it('places each finding once, even among circular and dangling causes', () => {
  const fields = fc.record({
    severity: fc.constantFrom('blocker', 'warning', 'info'),
    causedBy: fc.array(fc.nat(9).map(String), { maxLength: 3 }),
    waived: fc.constantFrom(undefined, undefined, { reason: 'known' }),
  });
  fc.assert(
    fc.property(fc.array(fields, { maxLength: 8 }), (all) => {
      const findings = all.map((each, index) => finding(String(index), each));
      expect(Object.values(outline(findings)).flat(2).sort()).toEqual(findings.map(({ id }) => id));
    }),
  );
});
