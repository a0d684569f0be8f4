import fc from 'fast-check';
import { marked, type Token } from 'marked';
import { expect, it } from 'vitest';
import { inlineText } from '../../src/render/markdown/escape.js';
import { proseToMarkdown } from '../../src/render/markdown/prose.js';
import { render } from '../../src/render/render.js';
import { AWKWARD_TEXT, DELETE_POD, hugeReport, reportFullOf, troubledReport } from './reports.js';

function tokensOf(markdown: string): Token[] {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(markdown), (token) => void tokens.push(token));
  return tokens;
}

const isText = ({ type }: Token): boolean => ['text', 'codespan', 'escape', 'space'].includes(type);
const structureOf = (markdown: string): string[] =>
  tokensOf(markdown)
    .filter((token) => !isText(token))
    .map(({ type }) => type);

it('has the same structure whatever the captured text', async () => {
  // A link is markup by design, and a rule's meaning is Markdown.
  const markdownOf = (text: string): Promise<string> => {
    const report = reportFullOf(text);
    return render(
      { ...report, findings: report.findings.map((each) => ({ ...each, link: undefined })), rules: {} },
      'md',
    );
  };
  expect(structureOf(await markdownOf(AWKWARD_TEXT))).toEqual(structureOf(await markdownOf('plain')));
});

it('keeps mentions, references, emoji, math and addresses inside code', async () => {
  const report = reportFullOf(AWKWARD_TEXT);
  const tokens = tokensOf(await render({ ...report, rules: {} }, 'md'));
  const prose = tokens.filter(
    (token) => token.type === 'text' && !token.tokens && !token.raw.startsWith('https://wiki.example'),
  );
  expect(prose.map(({ raw }) => raw).join(' ')).not.toMatch(/@|#1|GH-12|!45|:smile:|\$|deadbeef|evil|^\/close/);
});

it('gives back any text unchanged, in a paragraph and in a table', () => {
  const pieces = fc.constantFrom(...'`*_~|\\[]()<>#@:$!&-+=/.1a "'.split(''), '```', 'www.', 'http://');
  const entities: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', '#39': "'" };
  const shown = (html = ''): string =>
    html.replace(/<\/?code>/g, '').replace(/&(#?\w+);/g, (_, name) => entities[name] ?? '');
  fc.assert(
    fc.property(fc.string({ unit: pieces, minLength: 1 }), (text) => {
      const expected = text.trim().replace(/ +/g, ' ');
      fc.pre(expected !== '');
      const paragraph = marked.parse(inlineText(text), { async: false });
      const table = marked.parse(`| h |\n|---|\n| ${inlineText(text)} |`, { async: false });
      expect(shown(/^<p>(.*)<\/p>\n$/.exec(paragraph)?.[1])).toBe(expected);
      expect(shown(/<td>(.*)<\/td>/.exec(table)?.[1])).toBe(expected);
    }),
    { numRuns: 2000 },
  );
});

it('leaves ordinary sentences alone', () => {
  const sentence = "Rancher's Plan (cattle-system/server) names v1.33.4+rke2r1 since 10:42: 50% are done, aren't they?";
  expect(inlineText(sentence)).toBe(sentence);
});

it('puts commands in a fence of their own', async () => {
  expect(await render(troubledReport(), 'md')).toContain(`\n\`\`\`sh\n${DELETE_POD}\n\`\`\`\n`);
});

it("keeps only plain formatting and https links of a rule's meaning", () => {
  const markdown = proseToMarkdown(
    'Use `ps`, **now**. <b>x</b> ![i](https://a.example/i) [a](javascript:x) [b](https://b.example) @me',
  );
  expect(structureOf(markdown)).toEqual(['paragraph', 'strong', 'link']);
  expect(markdown).toContain('`@me`');
});

it('fits a GitHub comment with 200 nodes and 20,000 files', async () => {
  const markdown = await render(hugeReport(), 'md');
  expect(markdown.length).toBeLessThan(65_536);
  expect(markdown).toContain('Showing 20 of 20000.');
});
