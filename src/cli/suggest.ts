const MOST_SUGGESTIONS = 4;

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min((row[j] ?? 0) + Number(a[i] !== b[j]), (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}

/** The ids that hold the typed text, else the nearest in spelling if any is near. */
export function suggest(typed: string, ids: readonly string[]): string[] {
  const wanted = typed.toLowerCase().slice(0, 100);
  const holding = wanted.length > 2 ? ids.filter((id) => id.includes(wanted)) : [];
  if (holding.length > 0) return holding.slice(0, MOST_SUGGESTIONS);
  const distances = ids.map((id) => Math.min(editDistance(wanted, id), editDistance(wanted, id.replace(/.*\//, ''))));
  const least = Math.min(...distances);
  if (least > Math.ceil(wanted.length / 3)) return [];
  return ids.filter((_, i) => distances[i] === least).slice(0, MOST_SUGGESTIONS);
}
