import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const NOTICE_FILE = /^(?:licen[cs]e|copying|notice)/i;
const RULE = '='.repeat(78);

/** Some packages keep their licence only in a section of the README. */
function noticesIn(folder) {
  const names = readdirSync(folder).sort();
  const read = (name) => readFileSync(join(folder, name), 'utf8').trim();
  const notices = names.filter((name) => NOTICE_FILE.test(name)).map(read);
  if (notices.length > 0) return notices.join('\n\n');
  const readme = names.find((name) => /^readme/i.test(name));
  return readme && /^#* *licen[cs]e\b.*\n[=-]*([\s\S]*)/im.exec(read(readme))?.[1].trim();
}

function describePackage(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const credit = `The package ships no licence text. Its author is ${author?.name ?? author ?? 'not named'}.`;
  return `${RULE}\n${name} ${version} (${license ?? 'no licence named'})\n${RULE}\n\n${noticesIn(folder) || credit}\n`;
}

/** The licences of the packages that have code in a bundle, from esbuild's metafile. */
export function thirdPartyLicenses(metafile) {
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  const folders = inputs
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const sections = [...new Set(folders)].sort().map(describePackage);
  return ['inquest.mjs contains these packages.\n', ...sections].join('\n');
}
