type Word = string | undefined | readonly (string | undefined)[];

export function shellWord(word: string): string {
  const printable = word.replace(/[\x00-\x1f\x7f-\x9f]/g, '?');
  // No real name starts with a dash, and quoting would not stop one from being read as an option.
  const safe = printable.replace(/^-/, '\u2010');
  return /^[\w@%+=:,./-]+$/.test(safe) ? safe : `'${safe.replaceAll("'", "'\\''")}'`;
}

/** A command to suggest. Every interpolated value stays one literal word; a missing one becomes a placeholder. */
export function sh(parts: TemplateStringsArray, ...words: Word[]): string {
  const quote = (word: Word): string =>
    typeof word === 'object' ? word.map(quote).join(' ') : shellWord(word ?? 'NAME');
  return parts.map((part, i) => (i < words.length ? part + quote(words[i]) : part)).join('');
}

/** The start of a kubectl command about a namespaced object. */
export function kubectlIn(object: { namespace?: string }): string {
  return sh`kubectl -n ${object.namespace ?? 'NAMESPACE'}`;
}
