// Builds dist/. With --bin-only, just the single file, which is all that the tests and the demo run.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { thirdPartyLicenses } from './build-licenses.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const rawText = {
  name: 'raw-text',
  setup(plugin) {
    plugin.onResolve({ filter: /\?raw$/ }, ({ path, resolveDir }) => ({
      // A relative path keeps the checkout's place out of the bundle.
      path: relative('.', resolve(resolveDir, path.slice(0, -'?raw'.length))),
      namespace: 'raw',
    }));
    plugin.onLoad({ filter: /./, namespace: 'raw' }, ({ path }) => ({
      // A checkout with CRLF must still give a working shell script.
      contents: readFileSync(path, 'utf8').replaceAll('\r\n', '\n'),
      loader: 'text',
    }));
  },
};

// The bundled CommonJS packages require Node's own modules.
const BANNER = `#!/usr/bin/env node
import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);`;

function bundle(entryPoint, options) {
  return build({
    absWorkingDir: process.cwd(),
    entryPoints: [entryPoint],
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    plugins: [rawText],
    write: false,
    ...options,
  }).catch(() => process.exit(1));
}

/** A running test never sees half a file. */
function publish(path, contents, mode) {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, contents, { mode });
  renameSync(draft, path);
}

const bin = await bundle('src/cli/main.ts', { banner: { js: BANNER }, metafile: true });
const [{ contents }] = bin.outputFiles;
publish('dist/inquest.mjs', contents, 0o755);
publish('dist/inquest.mjs.sha256', `${createHash('sha256').update(contents).digest('hex')}  inquest.mjs\n`);

if (!process.argv.includes('--bin-only')) {
  publish('dist/THIRD-PARTY-LICENSES.txt', thirdPartyLicenses(bin.metafile));
  const library = await bundle('src/index.ts', { packages: 'external' });
  publish('dist/index.js', library.outputFiles[0].contents);
  rmSync('dist/types', { recursive: true, force: true });
  // `npm run typecheck` does the checking.
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck'], { stdio: 'inherit' });
}
