// Work on a template's syntax tree, where each statement still knows its line.
import Handlebars from 'handlebars';

type Call = hbs.AST.MustacheStatement | hbs.AST.BlockStatement | hbs.AST.SubExpression;

const TAKE_ONE_ARGUMENT = new Set(['if', 'unless', 'each', 'with']);

function nodesOf(node: unknown): hbs.AST.Node[] {
  if (node === null || typeof node !== 'object') return [];
  const children = Object.entries(node).flatMap(([key, child]) => (key === 'loc' ? [] : nodesOf(child)));
  return 'type' in node ? [node as hbs.AST.Node, ...children] : children;
}

const isCall = (node: hbs.AST.Node): node is Call =>
  /^(?:MustacheStatement|BlockStatement|SubExpression)$/.test(node.type);
const nameOf = (node: object): string => ('original' in node ? String(node.original) : '');

export function inlinePartialsOf(program: hbs.AST.Program): string[] {
  return nodesOf(program)
    .filter(({ type }) => type === 'DecoratorBlock')
    .flatMap((node) => (node as hbs.AST.BlockStatement).params.map(nameOf));
}

function mistakeIn(node: hbs.AST.Node, helpers: Set<string>, partials: Set<string>): string | undefined {
  if (node.type === 'PartialStatement') {
    const name = nameOf((node as hbs.AST.PartialStatement).name);
    return name && name !== '@partial-block' && !partials.has(name) ? `there is no partial "${name}"` : undefined;
  }
  if (!isCall(node)) return undefined;
  const name = nameOf(node.path);
  if (TAKE_ONE_ARGUMENT.has(name) && node.params.length !== 1) return `"${name}" takes one argument`;
  return node.params.length > 0 && !helpers.has(name) ? `there is no helper "${name}"` : undefined;
}

/** Handlebars would notice these only when a report reaches them, and without their line. */
export function checkNames(program: hbs.AST.Program, helpers: Set<string>, partials: Set<string>): void {
  for (const node of nodesOf(program)) {
    const mistake = mistakeIn(node, helpers, partials);
    if (mistake) throw new Handlebars.Exception(mistake, node);
  }
}

/** Turns each `{{value}}` into `{{{helper value}}}`, since Handlebars itself can escape only for HTML. */
export function escapeWith(helper: string, program: hbs.AST.Program): void {
  for (const node of nodesOf(program)) {
    const statement = node as hbs.AST.MustacheStatement;
    if (node.type !== 'MustacheStatement' || !statement.escaped) continue;
    const { path, params, hash, loc } = statement;
    Object.assign(statement, {
      escaped: false,
      path: { type: 'PathExpression', data: false, depth: 0, parts: [helper], original: helper, loc },
      params: [params.length > 0 ? { type: 'SubExpression', path, params, hash, loc } : path],
      hash: undefined,
    });
  }
}
