// Installs the locked dependencies if any is missing or at another version, so that each npm script works on a fresh clone.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

function readJson(path) {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
}

const { dependencies, devDependencies } = readJson('package.json');
const locked = readJson('package-lock.json')?.packages;

function isInstalled(name) {
  const version = readJson(`node_modules/${name}/package.json`)?.version;
  return version !== undefined && (!locked || version === locked[`node_modules/${name}`]?.version);
}

if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  // A global install from Git runs `prepare` without the dev dependencies, and hands its own settings down to this npm.
  const command = `npm ${locked ? 'ci' : 'install'} --ignore-scripts --include=dev --global=false --prefix . --dry-run=false --no-audit --no-fund`;
  // stdout belongs to the script that asked, such as `npm pack --json`.
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  process.exit(status ?? 1);
}
