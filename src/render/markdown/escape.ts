// A backslash stops Markdown, but not the mentions, references, emoji and math that GitHub and GitLab add afterwards.
// Only code is safe from those, so every word that is not plainly harmless becomes code.

const PLAIN_WORD = /^(?:[\p{L}\p{N}\p{M}.,;'"()/+=?…→·≈–—-]*|≈?\d\d:\d\d(?::\d\d)?|\d+%)$/u;
/** Web addresses, commit hashes and the issue keys of GitHub and Jira. */
const AUTOLINKED = /[wW]{3}\.|(?<![\w-])[\da-f]{7,40}(?![\w-])|\b(?!SHA-)(?:[A-Z]{2,}|gh)-\d/;
/** Lists, rules, headings and GitLab's quick actions. */
const OPENS_A_BLOCK = /^(?:[-+=/]|\d+[.)]$)/;
const PUNCTUATED = /^([("']*)(.*?)([.,;:!?)"']*)$/s;

function backticksAround(text: string, fewest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(fewest, longest + 1));
}

function codeSpan(text: string): string {
  if (!text.trim()) return text;
  const ticks = backticksAround(text, 1);
  return ticks.length > 1 ? `${ticks} ${text} ${ticks}` : `${ticks}${text}${ticks}`;
}

/** A pipe stays outside the code, where one spelling works both in a table and out of it. */
export function inlineCode(text: string): string {
  return text.replace(/\n/g, ' ').split('|').map(codeSpan).join('\\|');
}

export function fenced(text: string, language = 'text'): string {
  const ticks = backticksAround(text, 3);
  return `${ticks}${language}\n${text}\n${ticks}`;
}

function inlineWord(word: string, index: number): string {
  if (index === 0 && OPENS_A_BLOCK.test(word)) return inlineCode(word);
  const [, opening = '', core = '', closing = ''] = PUNCTUATED.exec(word) ?? [];
  return PLAIN_WORD.test(core) && !AUTOLINKED.test(core + closing) ? word : opening + inlineCode(core) + closing;
}

export function inlineText(text: string): string {
  return text.trim().split(/\s+/).map(inlineWord).join(' ');
}
