// Analyzes the troubled sample: the text report on the terminal, the HTML report in out/.
import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
mkdirSync('out', { recursive: true });

const line = 'analyze sample-bundles/troubled/bundle --before sample-bundles/troubled/before -o - -o out/troubled.html';
console.error(`$ inquest ${line}\n`);
const { status } = spawnSync(process.execPath, ['dist/bin/inquest.mjs', ...line.split(' ')], { stdio: 'inherit' });
if (status === 0) console.error('\nThe full report is in out/troubled.html.');
process.exitCode = status ?? 1;
