/** The day on which the tables in this folder were last checked against their sources. */
export const DATA_DATE = '2026-12-25';

/** Source: kubernetes.io/releases, and data/releases/eol.yaml in kubernetes/website. 1.38 is a plan. */
const END_OF_LIFE: Record<number, string> = {
  19: '2021-10-28',
  20: '2022-02-28',
  21: '2022-06-28',
  22: '2022-10-28',
  23: '2023-02-28',
  24: '2023-07-28',
  25: '2023-10-28',
  26: '2024-02-28',
  27: '2024-07-16',
  28: '2024-10-28',
  29: '2025-02-28',
  30: '2025-07-15',
  31: '2025-11-11',
  32: '2026-02-28',
  33: '2026-06-28',
  34: '2026-10-27',
  35: '2027-02-28',
  36: '2027-06-28',
  37: '2027-10-28',
  38: '2028-02-28',
};

export const NEWEST_KNOWN_MINOR = Math.max(...Object.keys(END_OF_LIFE).map(Number));
export const OLDEST_KNOWN_MINOR = Math.min(...Object.keys(END_OF_LIFE).map(Number));

export function endOfLife(minor: number): string | undefined {
  return END_OF_LIFE[minor];
}
