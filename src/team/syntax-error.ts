import { spawnSync } from 'node:child_process';

/** `import()` does not say where a module's syntax is wrong, but `node --check` does, without running it. */
export function syntaxErrorLine(source: string): string | undefined {
  const { stderr } = spawnSync(process.execPath, ['--input-type=module', '--check'], {
    input: source,
    encoding: 'utf8',
    timeout: 10_000,
  });
  return /\[stdin\]:(\d+)/.exec(stderr ?? '')?.[1];
}
