import Handlebars from 'handlebars';
import { Marked } from 'marked';
import { webLink } from '../view/findings.js';

const escaped = (text: string): string => Handlebars.escapeExpression(text);

const marked = new Marked({
  // Without these, a tag is ordinary text and is escaped like any other.
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: {
    image: ({ text }) => escaped(text),
    checkbox: ({ raw }) => escaped(raw),
    heading({ tokens }) {
      return `<p><strong>${this.parser.parseInline(tokens)}</strong></p>\n`;
    },
    link({ href, tokens }) {
      const label = this.parser.parseInline(tokens);
      const target = href.startsWith('https://') && webLink(href);
      return target ? `<a href="${escaped(target)}" rel="noreferrer">${label}</a>` : label;
    },
  },
});

/** For the explanations of rules, never for captured text. */
export function proseToHtml(markdown: string): string {
  // Setting up the grammar of blocks takes longer than the rest of a page.
  const isOneParagraph = /^[A-Za-z`][^\n]*$/.test(markdown) && !markdown.startsWith('```');
  return isOneParagraph
    ? `<p>${marked.parseInline(markdown, { async: false })}</p>\n`
    : marked.parse(markdown, { async: false });
}
