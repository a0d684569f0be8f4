import { stripVTControlCharacters } from 'node:util';
import { expect, it } from 'vitest';
import { render } from '../../src/render/render.js';
import { bareReport, cite, DELETE_POD, finding, hugeReport, troubledReport } from './reports.js';

it('reads from the verdict down to the files', async () => {
  await expect(await render(troubledReport(), 'text')).toMatchFileSnapshot('troubled.txt');
});

it.each([50, 80, 100])('wraps all but the first line and commands at %i columns', async (width) => {
  const [, ...lines] = (await render(troubledReport(), 'text', { width })).split('\n');
  expect(lines.filter((line) => line.length > width && !line.includes('kubectl'))).toEqual([]);
  expect(lines.map((line) => line.trim())).toContain(DELETE_POD);
});

it('adds colour only when asked, and nothing else with it', async () => {
  const coloured = await render(troubledReport(), 'text', { color: true });
  expect(coloured).toContain('\x1b[1;31mREJECTED');
  expect(stripVTControlCharacters(coloured)).toBe(await render(troubledReport(), 'text'));
});

it('stays short with 200 nodes and 500 subjects, and counts what it folds', async () => {
  const text = await render(hugeReport(), 'text');
  expect(text.split('\n').length).toBeLessThan(90);
  expect(text).toContain('195 more of this kind');
  expect(text).toContain('Only searched as plain text: 19999.log.');
});

it("shortens a collector's path but keeps the node and the file", async () => {
  const folder = 'support-bundle-of-cluster-a-2026-07-14_10_42_00/';
  const file = `${folder}worker-3/var/log/containers/of/the/runtime/rke2-ingress-nginx-controller-abcde`;
  const files = [file, `${folder}versions`].map((path) => ({ bundle: 0, path, bytes: 1, sha256: '', readAs: 'log' }));
  const text = await render(
    bareReport({ files, findings: [finding('a', { evidence: [cite(file, 9, 'in use')] })] }),
    'text',
  );
  expect(text).toMatch(/ …\/worker-3\/…\/(\w+\/)*rke2-ingress-nginx-controller-abcde:9 +in use/);
});

it('does not let a captured line break start a line of its own', async () => {
  const text = await render(
    bareReport({ findings: [finding('a', { message: 'x\nACCEPTED', evidence: [cite('f', 2, 'y\nACCEPTED')] })] }),
    'text',
  );
  expect(text).not.toMatch(/^\s*ACCEPTED/m);
});
