// Installs the last commit in every supported way, each in an empty folder, and has each write an HTML report.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT, run, scratchFolder, step } from './check-support.mjs';

const SAMPLE = join(ROOT, 'sample-bundles/leftovers.tar.gz');
const PROGRAM = `
import { analyze, defineRule, render, type Report } from 'kube-inquest';

const report: Report = await analyze([${JSON.stringify(SAMPLE)}]);
// @ts-expect-error The declarations must be real ones, which know the verdicts.
report.verdict satisfies number;
console.log(typeof defineRule, await render(report, 'html'));
`;
const scratch = scratchFolder();
const clone = join(scratch, 'clone');

function emptyFolder(name) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  return folder;
}

function assertWritesReport(folder, ...command) {
  run(folder, ...command, 'analyze', SAMPLE, '-o', 'report.html');
  assert.match(readFileSync(join(folder, 'report.html'), 'utf8'), /^<!doctype html>.*upgrade-pod\/stale/is);
}

const npmInstall = (folder, ...args) =>
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...args);

function installLocally(name, source) {
  const folder = emptyFolder(name);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  npmInstall(folder, source);
  assertWritesReport(folder, join(folder, 'node_modules/.bin/inquest'));
  return folder;
}

function installGlobally(name, ...source) {
  const folder = emptyFolder(name);
  npmInstall(folder, '--global', '--prefix', join(folder, 'prefix'), ...source);
  assertWritesReport(folder, join(folder, 'prefix/bin/inquest'));
  assert.match(run(folder, join(folder, 'prefix/bin/kubectl-inquest'), '--help').stdout, /Usage: kubectl inquest/);
}

const tarball = await step('npm pack in a fresh clone', () => {
  run(scratch, 'git', 'clone', '--quiet', ROOT, clone);
  const [{ filename }] = JSON.parse(run(clone, 'npm', 'pack', '--json').stdout);
  return join(clone, filename);
});
const gitUrl = `git+${pathToFileURL(clone)}`;

const project = await step('tarball, locally', () => installLocally('tarball-local', tarball));
await step('tarball, globally', () => installGlobally('tarball-global', tarball));
await step('Git URL, locally', () => installLocally('git-local', gitUrl));
await step('Git URL, globally', () => installGlobally('git-global', '--install-links', gitUrl));

await step('single file', () => {
  const folder = emptyFolder('single-file');
  const built = (name) => readFileSync(join(clone, 'dist', name), 'utf8');
  copyFileSync(join(clone, 'dist/inquest.mjs'), join(folder, 'inquest.mjs'));
  const sha256 = createHash('sha256').update(built('inquest.mjs')).digest('hex');
  assert.equal(built('inquest.mjs.sha256'), `${sha256}  inquest.mjs\n`);
  assert.match(built('THIRD-PARTY-LICENSES.txt'), /^commander \d/m);
  assertWritesReport(folder, process.execPath, 'inquest.mjs');
  assert.match(run(folder, process.execPath, 'inquest.mjs', 'batch', SAMPLE, '--out', 'fleet').stderr, /^1 report:/);
});

await step('library, type-checked and run', () => {
  writeFileSync(join(project, 'program.ts'), PROGRAM);
  const types = ['--typeRoots', join(clone, 'node_modules/@types'), '--types', 'node'];
  run(project, join(clone, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', ...types, 'program.ts');
  assert.match(run(project, process.execPath, 'program.js').stdout, /^function <!doctype html>/i);
  assert.match(
    run(project, process.execPath, '-p', "require('kube-inquest/schema.json').$schema").stdout,
    /json-schema/,
  );
});
