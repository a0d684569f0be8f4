import { analyze } from '../../analyze.js';
import { failsGate, standingOf } from '../../batch/gate.js';
import type { Format } from '../../model/options.js';
import type { Report } from '../../model/report.js';
import { render } from '../../render/render.js';
import { present } from '../../support/collections.js';
import { count } from '../../support/words.js';
import { EXIT, type ExitStatus } from '../exit-status.js';
import { type AnalysisFlags, analysisOptionsOf } from '../flags.js';
import { planOutputs, requireFolder, writeOutput } from '../outputs.js';
import { StatusLine } from '../status-line.js';
import { tell, textStyle } from '../terminal.js';
import { formatSize } from '../values.js';

interface Flags extends AnalysisFlags {
  format?: Format;
  output?: string[];
}

function analyzeWithProgress(bundles: string[], flags: Flags): Promise<Report> {
  const status = new StatusLine();
  return analyze(bundles, {
    ...analysisOptionsOf(flags),
    onProgress: (files, bytes) => status.update(() => `Reading: ${count(files, 'file')}, ${formatSize(bytes)}`),
  }).finally(() => status.clear());
}

export async function run(bundles: string[], flags: Flags): Promise<ExitStatus> {
  const { before = [], rules = [], waivers, templates, failOn } = flags;
  requireFolder('--templates', templates);
  const inputs = present([...bundles, ...before, ...rules, waivers]);
  const outputs = planOutputs(flags.output ?? ['-'], flags.format, inputs);

  const report = await analyzeWithProgress(bundles, flags);
  for (const output of outputs) {
    const style = output.kind === 'stream' ? textStyle(output.stream, process.env) : {};
    await writeOutput(output, await render(report, output.format, { ...style, templates }));
    if (output.kind === 'file' && output.insideInput) {
      tell(`note: ${output.path} lies inside ${output.insideInput}, so a later run reads it as input.`);
    }
  }

  if (!failsGate(standingOf(report), failOn)) return EXIT.done;
  tell(`--fail-on ${failOn} is met: ${report.headline}`);
  return EXIT.failed;
}
