// Fuzzes our own parsers: npm run fuzz -- [--seconds 600] [--seed 0] [TARGET...]. Failing inputs are kept in out/fuzz.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';

const SLOW_MILLISECONDS = 2000;
const options = { seconds: { type: 'string', default: '600' }, seed: { type: 'string', default: '0' } };
const { values, positionals } = parseArgs({ allowPositionals: true, options });
const outfile = `node_modules/.cache/fuzz-${process.pid}.mjs`;
await build({
  entryPoints: ['test/fuzz/targets.ts'],
  outfile,
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
});
const { TARGETS } = await import(`../${outfile}`);
rmSync(outfile);
mkdirSync('out/fuzz', { recursive: true });

for (const name of positionals.length > 0 ? positionals : Object.keys(TARGETS)) {
  const faults = new Set();
  const first = Number(values.seed);
  const deadline = Date.now() + Number(values.seconds) * 1000;
  let seed = first;
  for (; Date.now() < deadline; seed++) {
    let input;
    const started = process.cpuUsage();
    try {
      await TARGETS[name](seed, (kept) => {
        input = kept;
      });
      if (process.cpuUsage(started).user / 1000 > SLOW_MILLISECONDS) throw new Error('too slow');
    } catch (error) {
      const fault = error.message.replace(/\s+/g, ' ').slice(0, 300);
      if (faults.size < 12 && !faults.has(fault)) {
        writeFileSync(`out/fuzz/${name}-${seed}`, input);
        console.log(`${name}, seed ${seed}: ${fault}`);
      }
      faults.add(fault);
      process.exitCode = 1;
    }
  }
  console.log(`${name}: ${seed - first} inputs in ${values.seconds} s, ${faults.size} faults`);
}
