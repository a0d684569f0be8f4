import { createHash, type Hash } from 'node:crypto';
import { lstatSync, readdirSync, type Stats, statSync } from 'node:fs';
import { sep } from 'node:path';
import { present } from '../support/collections.js';
import { TOOL_VERSION } from '../support/tool.js';
import type { Settings } from './task.js';

// Paths stay bytes, since a name need not be UTF-8.
function addTree(hash: Hash, path: Buffer, statOf: (path: Buffer) => Stats, statOfChild: typeof statOf): void {
  hash.update(path);
  try {
    const stats = statOf(path);
    if (!stats.isDirectory()) hash.update(`\0${stats.size} ${stats.mtimeMs}\0`);
    else {
      for (const name of readdirSync(path, 'buffer').sort(Buffer.compare)) {
        addTree(hash, Buffer.concat([path, Buffer.from(sep), name]), statOfChild, statOfChild);
      }
    }
  } catch {
    hash.update('\0unreadable\0');
  }
}

/** Changes when a file of the bundle comes, goes, or changes its size or time. */
export function fingerprintOfInput(path: string): string {
  const hash = createHash('sha256');
  addTree(hash, Buffer.from(path), statSync, lstatSync);
  return hash.digest('hex');
}

/** Covers the tool's version, the options and the files that they name. A mounted ConfigMap's files are links. */
export function fingerprintOfSettings(settings: Settings): string {
  const { waivers, rules = [] } = settings.analysis;
  const hash = createHash('sha256').update(JSON.stringify([TOOL_VERSION, settings]));
  for (const path of present([waivers, ...rules, settings.templates])) {
    addTree(hash, Buffer.from(path), statSync, statSync);
  }
  return hash.digest('hex');
}
