import { Lexer, type MarkedToken, type Token } from 'marked';
import { webLink } from '../view/findings.js';
import { fenced, inlineCode, inlineText } from './escape.js';

function spaced(text: string): string {
  return text.replace(/\S(?:.*\S)?/s, inlineText);
}

function rewritten(tokens: Token[] = []): string {
  return (tokens as MarkedToken[]).map(rewrite).join('');
}

function rewrite(token: MarkedToken): string {
  switch (token.type) {
    case 'space':
      return '';
    case 'paragraph':
    case 'heading':
      return `${rewritten(token.tokens)}\n\n`;
    case 'code':
      return `${fenced(token.text)}\n\n`;
    case 'list':
      return `${token.items.map(({ tokens }) => `- ${rewritten(tokens).trim().replaceAll('\n', '\n  ')}\n`).join('')}\n`;
    case 'codespan':
      return inlineCode(token.text);
    case 'strong':
      return `**${rewritten(token.tokens)}**`;
    case 'link': {
      const href = token.href.startsWith('https://') && webLink(token.href);
      return href ? `[${inlineText(token.text)}](${href})` : inlineText(token.text);
    }
    case 'em':
    case 'text':
      return token.tokens ? rewritten(token.tokens) : spaced(token.raw);
    default:
      return spaced(token.raw);
  }
}

/** A rule's explanation may come from a team's file, so only plain formatting and https links are kept. */
export function proseToMarkdown(markdown: string): string {
  return rewritten(new Lexer().lex(markdown)).trim();
}
