import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import type { Report } from '../../src/model/report.js';
import { render } from '../../src/render/render.js';
import { AWKWARD_TEXT, DELETE_POD, hugeReport, reportFullOf, troubledReport } from '../render/reports.js';
import { launchChromium } from './chromium.mjs';

let browser: Browser;
let folder: string;

beforeAll(async () => {
  browser = await launchChromium();
  folder = await mkdtemp(join(tmpdir(), 'report-'));
});

afterAll(async () => {
  await browser.close();
  await rm(folder, { recursive: true });
});

/** Opens a report from disk. The test fails if the page logs an error, opens a dialog or asks for anything. */
async function open(report: Report, options: BrowserContextOptions = {}, templates?: string): Promise<Page> {
  const file = join(folder, 'report.html');
  const url = pathToFileURL(file).href;
  await writeFile(file, await render(report, 'html', { templates }));
  const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'], ...options });
  const page = await context.newPage();
  const faults: string[] = [];
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(dialog.message()));
  page.on('request', (request) => request.url() !== url && faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

const shownFindings = (page: Page): Promise<string[]> =>
  page.locator('.finding:visible').evaluateAll((findings) => findings.map(({ id }) => id));
const openEverything = (page: Page): Promise<void> =>
  page.locator('details').evaluateAll((all) => {
    for (const details of all) details.setAttribute('open', '');
  });

describe('filters', () => {
  it('narrow by severity', async () => {
    const page = await open(troubledReport());
    await page.getByRole('checkbox', { name: 'blocker' }).uncheck();
    await page.getByRole('checkbox', { name: 'info' }).uncheck();
    expect(await shownFindings(page)).toEqual(['stale', 'shims']);
    expect(await page.locator('#fix-first').isVisible()).toBe(false);
  });

  it('narrow by node, and clear', async () => {
    const page = await open(troubledReport());
    await page.getByRole('combobox', { name: 'Node' }).selectOption('worker-1');
    expect(await shownFindings(page)).toEqual(['stale']);
    await page.getByRole('button', { name: 'Show all' }).click();
    expect(await shownFindings(page)).toHaveLength(7);
  });

  it('find text in evidence, and keep the cause above a symptom', async () => {
    const page = await open(troubledReport());
    await page.getByRole('searchbox').fill('NUMBERREADY');
    await page.keyboard.press('Enter');
    expect(await shownFindings(page)).toEqual(['bind', 'daemon-set']);
    expect(await page.locator('.filters output').textContent()).toBe('1 of 7 match');
  });

  it('give way to a link to something that they hide', async () => {
    const page = await open(troubledReport());
    await page.getByRole('searchbox').fill('nothing has this');
    await page.locator('.headlines a').first().click();
    expect(await shownFindings(page)).toContain('bind');
  });
});

it('opens a citation to its numbered context, by keyboard', async () => {
  const page = await open(troubledReport());
  const citation = page.locator('#bind .citation').first();
  expect(await citation.getByText('the line before').isVisible()).toBe(false);
  await page.locator('#bind .tags a').first().focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  expect(await citation.getByText('the line before').isVisible()).toBe(true);
  expect(await citation.locator('.cited').getAttribute('data-line')).toBe('14');
});

it('opens the finding that the address names', async () => {
  const page = await open(troubledReport());
  await page.goto(`${page.url()}#daemon-set`);
  await expect.poll(() => page.locator('#daemon-set .citation').first().isVisible()).toBe(true);
});

it.each([
  ['Copy the command', DELETE_POD],
  ['Copy the summary', troubledReport().summary],
])('"%s" copies exactly that', async (name, text) => {
  const page = await open(troubledReport());
  await page.getByRole('button', { name }).first().click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(text);
});

it('reads in full with scripts off, and shows no dead control', async () => {
  const page = await open(troubledReport(), { javaScriptEnabled: false });
  expect(await page.locator('.finding:visible').count()).toBe(7);
  expect(await page.locator(':is(button, input, select):visible').count()).toBe(0);
  await page.locator('#bind .citation summary').first().click();
  expect(await page.locator('#bind .cited').first().isVisible()).toBe(true);
});

it('prints every finding with its evidence, dark on white, whatever the screen shows', async () => {
  const page = await open(troubledReport(), { colorScheme: 'dark' });
  await page.getByRole('searchbox').fill('dead upgrade pods');
  await page.emulateMedia({ media: 'print' });
  expect(await shownFindings(page)).toHaveLength(7);
  expect(await page.locator(':is(button, input, nav):visible').count()).toBe(0);
  expect(await page.locator('body').innerText()).toMatch(/The bind failed.*numberReady: 2/s);
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgb(255, 255, 255)');
  const pdf = await page.pdf({ preferCSSPageSize: true });
  expect(pdf.toString('latin1')).toMatch(/MediaBox \[0 0 59[45][.\d]* 84[12]/);
});

describe.each([
  ['troubled', troubledReport()],
  ['huge', hugeReport()],
  ['awkward', reportFullOf(AWKWARD_TEXT)],
])('the %s report', (_, report) => {
  it('needs no sideways scrolling on a phone', async () => {
    const page = await open(report, { viewport: { width: 360, height: 700 } });
    await openEverything(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});

it.each(['light', 'dark'] as const)('has no serious accessibility fault in %s', async (colorScheme) => {
  const page = await open(troubledReport(), { colorScheme });
  await openEverything(page);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ preload: false })');
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
});

it('shows captured markup as text', async () => {
  const page = await open(reportFullOf(AWKWARD_TEXT));
  expect(await page.locator('.lead').textContent()).toContain('<img src=x onerror=alert(1)>');
  expect(await page.locator('img').count()).toBe(0);
});

it("runs a team's script and style under the policy", async () => {
  await writeFile(
    join(folder, 'contents.html.hbs'),
    '<nav id="ours" style="width: 77px"></nav><script>\r\nours.append("ran")</script>',
  );
  const page = await open(troubledReport(), {}, folder);
  expect(await page.locator('#ours').evaluate((nav) => [nav.textContent, nav.clientWidth])).toEqual(['ran', 77]);
});
