export interface Version {
  major: number;
  minor: number;
  /** Absent when only a minor was named. */
  patch?: number;
  /** The N of rke2rN, k3sN or k0s.N. */
  revision?: number;
  flavor?: string;
  preRelease?: string;
  /** The usual spelling: `v1.33.4+rke2r1` also for the tag `v1.33.4-rke2r1`. */
  text: string;
}

const NUMBERS = /^v?(\d{1,3})\.(\d{1,3})(?:\.(\d{1,4}))?((?:[-+~_][\w.+-]{0,80})?)$/;
const PRE_RELEASE = /^-((?:alpha|beta|rc)[.\d]*)/;
const REVISION = /[-+~_](rke2r|k3s|k0s\.)(\d+)/;

export function parseVersion(written: string | undefined): Version | undefined {
  const match = written ? NUMBERS.exec(written.trim()) : null;
  if (!match) return undefined;
  const [, major, minor, patch, suffix = ''] = match;
  if (patch === undefined)
    return suffix ? undefined : { major: Number(major), minor: Number(minor), text: `${major}.${minor}` };
  const preRelease = PRE_RELEASE.exec(suffix)?.[1];
  const revision = REVISION.exec(suffix);
  const ending = revision ? `${preRelease ? `-${preRelease}` : ''}+${revision[1]}${revision[2]}` : suffix;
  return {
    major: Number(major),
    minor: Number(minor),
    patch: Number(patch),
    revision: revision ? Number(revision[2]) : undefined,
    flavor: revision?.[1]?.replace(/r$|\.$/, ''),
    preRelease,
    text: `v${major}.${minor}.${patch}${ending}`,
  };
}

/** Rules out the versions of charts, agents and other software that stand in the same places. */
export function parseKubernetesVersion(written: string | undefined): Version | undefined {
  const version = parseVersion(written);
  return version?.major === 1 && version.minor >= 9 ? version : undefined;
}

export function imageVersion(image: string | undefined): Version | undefined {
  return parseVersion(/:([^:/@]+)(?:@.*)?$/.exec(image?.split('@')[0] ?? '')?.[1]);
}

/** Compares only as far as both versions go, so 1.33 equals v1.33.4 and v1.33.4 equals v1.33.4+rke2r1. */
export function compareVersions(a: Version, b: Version): number {
  const byMinor = a.major - b.major || a.minor - b.minor;
  if (byMinor || a.patch === undefined || b.patch === undefined) return byMinor;
  const byRevision = a.revision === undefined || b.revision === undefined ? 0 : a.revision - b.revision;
  return a.patch - b.patch || byRevision || comparePreReleases(a.preRelease, b.preRelease);
}

function comparePreReleases(a: string | undefined, b: string | undefined): number {
  if (a === b) return 0;
  if (a === undefined || b === undefined) return a === undefined ? 1 : -1;
  const numberOf = (text: string): number => Number(/\d+/.exec(text)?.[0] ?? 0);
  return a.charCodeAt(0) - b.charCodeAt(0) || numberOf(a) - numberOf(b);
}

export const sameVersion = (a: Version, b: Version): boolean => compareVersions(a, b) === 0;
export const isBelow = (a: Version, b: Version): boolean => compareVersions(a, b) < 0;
export const minorOf = (version: Version): string => `${version.major}.${version.minor}`;

export function oldestFirst<T extends { value: Version }>(items: readonly T[]): T[] {
  return [...items].sort((a, b) => compareVersions(a.value, b.value));
}

/** The minors to pass through, the target's included: 1.31 to 1.33 gives 1.32 and 1.33. */
export function hopsBetween(from: Version, to: Version): string[] {
  return Array.from({ length: Math.max(0, to.minor - from.minor) }, (_, i) => `${from.major}.${from.minor + i + 1}`);
}
