import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.js';
import { BIN, inquest, run, SAMPLES, shell } from './support/run.js';

const read = (folder: string, name: string): string => readFileSync(join(folder, name), 'utf8');
const outputs = (...names: string[]): string[] => names.flatMap((name) => ['-o', name]);

describe('formats', () => {
  test('each extension gives its format, and --format fills in for the others', () => {
    const cwd = scratchFolder();
    const names = outputs('r.txt', 'r.md', 'r.HTML', 'r.json', 'r.sarif', 'r.xml', 'plain');
    expect(inquest(['analyze', SAMPLES.troubled, '--format', 'json', ...names], { cwd })).toEqual({
      status: 0,
      stdout: '',
      stderr: '',
    });
    expect(read(cwd, 'r.txt')).toMatch(/^\s*REJECTED/);
    expect(read(cwd, 'r.md')).toMatch(/^#/m);
    expect(read(cwd, 'r.HTML')).toMatch(/^<!doctype html>/i);
    expect(JSON.parse(read(cwd, 'r.json')).verdict).toBe('rejected');
    expect(JSON.parse(read(cwd, 'r.sarif')).version).toBe('2.1.0');
    expect(read(cwd, 'r.xml')).toContain('<testsuite');
    expect(read(cwd, 'plain')).toBe(read(cwd, 'r.json'));
    expect(readdirSync(cwd)).toHaveLength(7);
  });

  test('--format outranks the extension of a single output', () => {
    const cwd = scratchFolder();
    inquest(['analyze', SAMPLES.clean, '--format', 'sarif', '-o', 'r.json'], { cwd });
    expect(JSON.parse(read(cwd, 'r.json')).version).toBe('2.1.0');
  });

  test('colour reaches a pipe only when forced, and never a file', () => {
    const cwd = scratchFolder();
    expect(inquest(['analyze', SAMPLES.clean]).stdout).not.toContain('\x1b');
    const forced = inquest(['analyze', SAMPLES.clean, ...outputs('-', 'r.txt')], { cwd, env: { FORCE_COLOR: '1' } });
    expect(forced.stdout).toContain('\x1b[');
    expect(read(cwd, 'r.txt')).not.toContain('\x1b');
  });
});

describe('options', () => {
  test('they reach the analysis', () => {
    const flags = '--target 1.34 --next none --phase post --strict --max-unpacked-bytes 16G --max-yaml-aliases 7';
    const { stdout } = inquest([
      'analyze',
      SAMPLES.troubled,
      '--before',
      SAMPLES.before,
      '--format=json',
      ...flags.split(' '),
    ]);
    const { options, bundles } = JSON.parse(stdout);
    expect(options).toMatchObject({
      target: '1.34',
      next: 'none',
      phase: 'post',
      strict: true,
      limits: { unpackedBytes: 2 ** 34, yamlAliases: 7 },
    });
    expect(bundles.map(({ role }: { role: string }) => role)).toEqual(['current', 'before']);
  });

  test('- reads stdin', () => {
    const { stdout } = inquest(['analyze', '-', '--format', 'json'], { input: readFileSync(SAMPLES.leftovers) });
    expect(JSON.parse(stdout).inventory.Node).toBeGreaterThan(0);
  });

  test.each([
    ['troubled', 'blocker', 1],
    ['leftovers', 'blocker', 0],
    ['leftovers', 'warning', 1],
    ['clean', 'warning', 0],
  ] as const)('%s with --fail-on %s exits %i, and is reported', (sample, gate, status) => {
    const ran = inquest(['analyze', SAMPLES[sample], '--fail-on', gate, '--format', 'json']);
    expect(ran.status).toBe(status);
    expect(JSON.parse(ran.stdout).schemaVersion).toBe(1);
  });
});

describe('where the report goes', () => {
  test('an input is never overwritten, even through a link', () => {
    const cwd = scratchFolder();
    cpSync(SAMPLES.leftovers, join(cwd, 'capture.tgz'));
    symlinkSync('capture.tgz', join(cwd, 'link.json'));
    for (const [input, output] of [
      ['capture.tgz', './capture.tgz'],
      ['capture.tgz', 'link.json'],
      ['.', 'capture.tgz'],
    ] as const) {
      const { status, stderr } = inquest(['analyze', input, '-o', output], { cwd });
      expect([status, stderr]).toEqual([2, expect.stringContaining('Refusing to overwrite')]);
    }
    expect(readFileSync(join(cwd, 'capture.tgz')).equals(readFileSync(SAMPLES.leftovers))).toBe(true);
  });

  test('a new file inside the capture is written, with a note', () => {
    const cwd = scratchFolder();
    cpSync(SAMPLES.leftovers, join(cwd, 'capture.tgz'));
    expect(inquest(['analyze', '.', '-o', 'r.html'], { cwd })).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('lies inside'),
    });
  });

  test.each(['missing/r.html', '.'])('the output %s is refused before any input is read', (output) => {
    const { status, stderr } = inquest(['analyze', 'no-such-capture', '-o', output], { cwd: scratchFolder() });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: Cannot write [^\n]*\n$/)]);
  });

  test('a link stays a link, and a private file private', () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'real.json'), 'old');
    chmodSync(join(cwd, 'real.json'), 0o600);
    symlinkSync('real.json', join(cwd, 'link.json'));
    inquest(['analyze', SAMPLES.clean, '-o', 'link.json'], { cwd });
    expect(lstatSync(join(cwd, 'link.json')).isSymbolicLink()).toBe(true);
    expect(JSON.parse(read(cwd, 'real.json')).schemaVersion).toBe(1);
    expect(statSync(join(cwd, 'real.json')).mode & 0o777).toBe(0o600);
  });

  test('a write that runs out of room leaves the old report and nothing else', () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'r.html'), 'old');
    const { status, stderr } = shell('trap "" XFSZ; ulimit -f 4; inquest analyze "$troubled" -o r.html', cwd);
    expect([status, stderr]).toEqual([2, expect.stringContaining('Cannot write')]);
    expect([readdirSync(cwd), read(cwd, 'r.html')]).toEqual([['r.html'], 'old']);
  });

  test('Ctrl-C during the write leaves nothing behind', () => {
    const cwd = scratchFolder();
    const interrupt = join(scratchFolder(), 'interrupt.cjs');
    writeFileSync(
      interrupt,
      `require('node:fs/promises').rename = () => new Promise((resolve) => {
        process.kill(process.pid, 'SIGINT');
        setTimeout(resolve, 20000);
      });`,
    );
    const { status } = run(process.execPath, ['--require', interrupt, BIN, 'analyze', SAMPLES.clean, '-o', 'r.html'], {
      cwd,
    });
    expect([status, readdirSync(cwd)]).toEqual([null, []]);
  });

  test.skipIf(!existsSync('/dev/full'))('a full stdout is an error', () => {
    const { status, stderr } = shell('inquest analyze "$clean" >/dev/full', scratchFolder());
    expect([status, stderr]).toEqual([2, expect.stringContaining('no space')]);
  });

  test('a slow pipe, a named pipe and /dev/stdout each get the whole report', () => {
    const cwd = scratchFolder();
    shell(
      `mkfifo pipe.html; cat pipe.html >from-pipe &
      inquest analyze "$troubled" --format html -o file.html -o pipe.html -o /dev/stdout | { sleep 1; cat >from-stdout; }; wait`,
      cwd,
    );
    expect(lstatSync(join(cwd, 'pipe.html')).isFIFO()).toBe(true);
    expect(read(cwd, 'from-pipe')).toBe(read(cwd, 'file.html'));
    expect(read(cwd, 'from-stdout')).toBe(read(cwd, 'file.html'));
  });

  test('a closed pipe is no error, and the other outputs are still written', () => {
    const cwd = scratchFolder();
    const { stderr } = shell('{ inquest analyze "$troubled" -o - -o r.json; echo $? >status; } | true', cwd);
    expect([stderr, read(cwd, 'status')]).toEqual(['', '0\n']);
    expect(JSON.parse(read(cwd, 'r.json')).verdict).toBe('rejected');
  });
});
