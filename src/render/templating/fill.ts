import Handlebars from 'handlebars';
import { InputError, messageOf } from '../../support/errors.js';
import { count, list } from '../../support/words.js';
import type { Source } from './sources.js';
import { checkNames, escapeWith, inlinePartialsOf } from './syntax.js';

export interface Dialect {
  /** Picks the files: `report.md.hbs` is the page, and `finding.md.hbs` the partial `finding`. */
  extension: 'html' | 'md';
  helpers: Record<string, Handlebars.HelperDelegate>;
  /** The helper that escapes each `{{value}}`, where escaping for HTML will not do. */
  escaper?: string;
}

const SHARED_HELPERS: Record<string, Handlebars.HelperDelegate> = {
  eq: (a, b) => a === b,
  gt: (a, b) => a > b,
  or: (...values) => values.slice(0, -1).some((value) => !Handlebars.Utils.isEmpty(value) && value !== 0),
  count: (amount, noun) => count(amount, noun),
  join: (items, separator) => items.join(separator),
  list: (items, most) => list(items, typeof most === 'number' ? most : undefined),
};

/** Makes a helper's error name the line that called it. */
function located(helper: Handlebars.HelperDelegate): Handlebars.HelperDelegate {
  return (...values) => {
    try {
      return helper(...values);
    } catch {
      const call = values.at(-1);
      throw new Handlebars.Exception(`"${call.name}" cannot use the value that it was given`, call);
    }
  };
}

/** Turns a fault in a team's file into one sentence with the file and line. */
function blaming<T>({ path }: Source, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (path === undefined || error instanceof InputError) throw error;
    const message = messageOf(error);
    const line = (error as { lineNumber?: number }).lineNumber ?? /on line (\d+)/.exec(message)?.[1];
    const reason = /on line \d+/.test(message)
      ? `it does not parse near "${message.split('\n')[1]?.trim()}"`
      : message.replace(/ - \d+:\d+$/, '');
    throw new InputError(`The template ${path}${line ? `:${line}` : ''} is broken: ${reason}.`);
  }
}

export function fillTemplates(
  sources: Map<string, Source>,
  { extension, helpers, escaper }: Dialect,
  context: object,
): string {
  const handlebars = Handlebars.create();
  // `log` would write into a report that goes to stdout.
  handlebars.unregisterHelper('log');
  for (const [name, helper] of Object.entries({ ...SHARED_HELPERS, ...helpers }))
    handlebars.registerHelper(name, located(helper));
  const suffix = `.${extension}.hbs`;
  const templates = [...sources]
    .filter(([file]) => file.endsWith(suffix))
    .map(([file, source]) => ({
      name: file.slice(0, -suffix.length),
      source,
      program: blaming(source, () => handlebars.parseWithoutProcessing(source.text)),
    }));
  const overrides = templates.filter(({ source }) => source.path);
  const partials = new Set([
    ...templates.map(({ name }) => name),
    ...overrides.flatMap(({ program }) => inlinePartialsOf(program)),
  ]);
  for (const { source, program } of overrides) {
    blaming(source, () => checkNames(program, new Set(Object.keys(handlebars.helpers)), partials));
  }
  for (const { name, source, program } of templates) {
    if (escaper) escapeWith(escaper, program);
    // Indenting a partial would indent the captured lines in it.
    const template = handlebars.compile(program, { preventIndent: true });
    handlebars.registerPartial(name, (data, options) => blaming(source, () => template(data, options)));
  }
  return handlebars.compile('{{> report}}')(context);
}
