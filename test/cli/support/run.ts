import { type SpawnSyncOptions, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
/** `npm test` builds it first. */
export const BIN = join(ROOT, 'dist/bin/inquest.mjs');
export const SAMPLES = {
  clean: join(ROOT, 'sample-bundles/clean/bundle'),
  troubled: join(ROOT, 'sample-bundles/troubled/bundle'),
  before: join(ROOT, 'sample-bundles/troubled/before'),
  leftovers: join(ROOT, 'sample-bundles/leftovers.tar.gz'),
};

export interface Ran {
  status: number | null;
  stdout: string;
  stderr: string;
}

export function run(program: string, args: string[], options: SpawnSyncOptions = {}): Ran {
  const env = { ...process.env, FORCE_COLOR: undefined, NO_COLOR: undefined, ...options.env };
  const { status, stdout, stderr } = spawnSync(program, args, {
    maxBuffer: 2 ** 28,
    ...options,
    env,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

export const inquest = (args: string[], options?: SpawnSyncOptions): Ran =>
  run(process.execPath, [BIN, ...args], options);

/** Runs a line of sh in which `inquest` is the built program. */
export const shell = (line: string, cwd: string): Ran =>
  run('sh', ['-c', `inquest() { "$NODE" "$BIN" "$@"; }; ${line}`], {
    cwd,
    env: { NODE: process.execPath, BIN, ...SAMPLES },
  });

export function findProgram(name: string): string | undefined {
  const candidates = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));
  return candidates.find(existsSync);
}
