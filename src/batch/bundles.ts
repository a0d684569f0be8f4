import { createHash } from 'node:crypto';
import { basename, join, normalize, resolve, sep } from 'node:path';
import { sortedBy, unique } from '../support/collections.js';
import { InputError } from '../support/errors.js';

/** How a bundle appears in the output. */
export interface BundleName {
  /** The stem of its files. */
  id: string;
  /** Its path as given, or its id when names are redacted. */
  bundle: string;
}

export interface Bundle extends BundleName {
  path: string;
}

const ARCHIVE_SUFFIX = /(?:\.(?:tar|tgz|txz|tbz2|zip|gz|xz|zst|bz2))+$/i;

/** Depends on this path alone, so neither the shard nor the other bundles can change it. */
function idOf(path: string, redact: boolean): string {
  const readable = basename(path)
    .replace(ARCHIVE_SUFFIX, '')
    .replace(/[^\w.-]+/g, '-')
    .replace(/^[.-]+/, '')
    .slice(0, 80);
  return `${(!redact && readable) || 'bundle'}-${createHash('sha256').update(path).digest('hex').slice(0, 12)}`;
}

/** Each bundle once, in the order of paths. */
export function listBundles(paths: readonly string[], out: string, redact: boolean): Bundle[] {
  if (paths.includes('-'))
    throw new InputError('A batch cannot read stdin: expected a folder or archive for each cluster.');
  // On a second run, `*` matches the output folder too.
  const given = unique(paths.map((path) => normalize(path).replace(/(?<=.)[\\/]$/, ''))).filter(
    (path) => resolve(path) !== resolve(out),
  );
  if (given.length === 0) throw new InputError('No bundle was given: expected a folder or archive for each cluster.');
  const holder = given.find((path) => resolve(out).startsWith(join(resolve(path), sep)));
  if (holder)
    throw new InputError(`--out ${out} lies inside the bundle ${holder}: expected a folder outside every bundle.`);
  return sortedBy(given, (path) => path).map((path) => {
    const id = idOf(path, redact);
    return { id, bundle: redact ? id : path, path };
  });
}
