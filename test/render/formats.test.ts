import { afterEach, describe, expect, it, vi } from 'vitest';
import { FORMATS, type Format } from '../../src/model/options.js';
import { render } from '../../src/render/render.js';
import { InputError } from '../../src/support/errors.js';
import { AWKWARD_TEXT, bareReport, reportFullOf, troubledReport } from './reports.js';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

describe.each(FORMATS)('%s', (format) => {
  it('lets no control character, bidi control or lone surrogate through', async () => {
    const output = await render(reportFullOf(AWKWARD_TEXT), format);
    expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028]/u);
    expect(output).toContain('u202e');
  });

  it('gives the same bytes at another time and in another zone', async () => {
    const first = await render(troubledReport(), format);
    vi.stubEnv('TZ', 'Asia/Kathmandu');
    vi.useFakeTimers({ now: Date.UTC(2040, 0), toFake: ['Date'] });
    expect(await render(troubledReport(), format)).toBe(first);
  });

  it('leaves the report as it was', async () => {
    const report = structuredClone(troubledReport());
    await render(report, format);
    expect(report).toEqual(troubledReport());
  });
});

describe.each(['text', 'md', 'html'] as const)('%s for people', (format) => {
  it('shows every finding', async () => {
    const output = await render(troubledReport(), format, { width: 200 });
    for (const { message } of troubledReport().findings) expect(output).toContain(message);
  });

  it('leaves out empty sections', async () => {
    const output = await render(bareReport(), format);
    expect(output).toContain('Nothing shows an upgrade.');
    expect(output).not.toMatch(/Fix first|Version owners|Acceptance|Capture next|Before and after|Waivers/);
  });

  it('prints no missing value', async () => {
    for (const report of [bareReport(), troubledReport()]) {
      expect(await render(report, format)).not.toMatch(/undefined|NaN|\bnull\b|\[object/);
    }
  });
});

it('keeps every value in JSON', async () => {
  const report = reportFullOf(AWKWARD_TEXT);
  expect(JSON.parse(await render(report, 'json'))).toEqual(report);
});

it('refuses an unknown format', async () => {
  await expect(render(bareReport(), 'pdf' as Format)).rejects.toThrow(InputError);
});
