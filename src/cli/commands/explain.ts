import { explain } from '../../rules/explain.js';
import { InputError } from '../../support/errors.js';
import { EXPLAINED } from '../catalogue-entries.js';
import { suggest } from '../suggest.js';
import { print } from '../terminal.js';

export function run(id: string): Promise<void> {
  const text = explain(id);
  if (text !== undefined) return print(`${text.trimEnd()}\n`);
  const ids = EXPLAINED.map((entry) => entry.id);
  const near = suggest(id, ids);
  const hint = near.length > 0 ? `Did you mean ${near.join(' or ')}?` : 'The rules command lists them all.';
  throw new InputError(`No rule or check is called ${id}. ${hint}`);
}
