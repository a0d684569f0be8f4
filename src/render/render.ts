import type { Format, RenderOptions } from '../model/options.js';
import type { Report } from '../model/report.js';

export async function render(report: Report, _format: Format, _options: RenderOptions = {}): Promise<string> {
  return `${JSON.stringify(report, null, 2)}\n`;
}
