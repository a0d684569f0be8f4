import { maskLine } from './secrets.js';

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}

/** Starts a sentence: "The one node", "Both nodes" or "All 7 nodes". */
export function allOf(amount: number, one: string): string {
  return amount === 1 ? `The one ${one}` : `${amount === 2 ? 'Both' : `All ${amount}`} ${one}s`;
}

/** Picks the form that agrees with the number of items: `agree(nodes, 'is', 'are')`. */
export function agree(items: readonly unknown[], one: string, many: string): string {
  return items.length === 1 ? one : many;
}

/** "a, b and c", or "a, b, c, d and 496 more". */
export function list(names: readonly string[], most = 4): string {
  const shown = names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

export function namesOf(items: readonly { name: string }[], most?: number): string {
  return list(
    items.map(({ name }) => name),
    most,
  );
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Masks first: a cut could part a secret from its key. */
export function shortened(text: string, most = 200): string {
  const flat = maskLine(text.slice(0, 8000).replace(/\s+/g, ' ').trim());
  if (flat.length <= most) return flat;
  return `${flat.slice(0, Math.max(flat.lastIndexOf(' ', most), 0))}…`;
}

/** Captured words as the end of one of our sentences. */
export function quoted(text: string, most?: number): string {
  const words = shortened(text, most);
  return /[.!?…]$/.test(words) ? words : `${words}.`;
}

export function duration(seconds: number): string {
  if (seconds < 120) return `${Math.round(seconds)} s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)} min`;
  if (seconds < 172_800) return `${Math.floor(seconds / 3600)} h`;
  return `${Math.floor(seconds / 86_400)} days`;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
