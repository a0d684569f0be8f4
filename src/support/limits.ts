export interface Limits {
  /** Archives and compression layers inside one another. */
  nesting: number;
  /** Files in one bundle, at all levels. */
  members: number;
  /** Bytes unpacked from one bundle's archives. */
  unpackedBytes: number;
  /** Bytes in one line of text, or in one YAML or JSON object. A JSON list on one line counts item by item. */
  lineBytes: number;
  /** Aliases in one YAML object. */
  yamlAliases: number;
  /** Levels in one YAML or JSON object. */
  depth: number;
}

export const DEFAULT_LIMITS: Readonly<Limits> = {
  nesting: 8,
  members: 500_000,
  unpackedBytes: 8 * 2 ** 30,
  lineBytes: 32 * 2 ** 20,
  yamlAliases: 1000,
  depth: 200,
};

export const LIMIT_FLAGS: Readonly<Record<keyof Limits, string>> = {
  nesting: '--max-nesting',
  members: '--max-members',
  unpackedBytes: '--max-unpacked-bytes',
  lineBytes: '--max-line-bytes',
  yamlAliases: '--max-yaml-aliases',
  depth: '--max-depth',
};

/** Finishes a sentence that starts with what was refused. */
export function pastLimit(limits: Limits, limit: keyof Limits): string {
  return `is past the limit of ${limits[limit]}; raise it with ${LIMIT_FLAGS[limit]}`;
}
