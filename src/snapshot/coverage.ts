import type { Printing } from '../readers/capture.js';
import type { ObjectFacts } from '../readers/facts.js';
import type { Cite } from '../support/cite.js';
import { inScope, looksWhole, type Scope } from './scope.js';

/** How much of a kind the capture shows. Only `full` lets "there are none" be said. */
export type Coverage =
  | { level: 'full'; cite: Cite }
  | { level: 'partial'; cite: Cite; namespaces: ReadonlyMap<string, Cite> }
  | { level: 'none'; cite?: undefined };

export interface CoverageInput {
  /** The current printings of one kind. */
  printings: readonly Printing[];
  /** Its objects that any evidence shows to be live. */
  live: readonly Pick<ObjectFacts, 'namespace' | 'name'>[];
  scopeOf(printing: Printing): Scope;
  /** Known only from a full listing. */
  allNamespaces?: readonly string[];
  /** Whether something else confirms that these descriptions are all there are. */
  agrees(printing: Printing): boolean;
}

function lacksOneOf({ objects }: Printing, live: CoverageInput['live']): boolean {
  const own = new Set<unknown>(objects);
  const merged = live.filter((object) => !own.has(object));
  const held = new Set(merged.length > 0 ? objects.map(({ namespace, name }) => `${namespace}/${name}`) : []);
  return merged.some(({ namespace, name }) => !held.has(`${namespace}/${name}`));
}

export function coverageOf({ printings, live, scopeOf, allNamespaces, agrees }: CoverageInput): Coverage {
  const namespaces = new Map<string, Cite>();
  for (const printing of printings) {
    const isVouchedFor =
      printing.form === 'describe' &&
      printing.kind !== 'Event' &&
      !printing.call &&
      !printing.isCut &&
      agrees(printing);
    if (!looksWhole(printing) && !isVouchedFor) continue;
    const scope = scopeOf(printing);
    if (
      !printing.call &&
      lacksOneOf(
        printing,
        live.filter(({ namespace }) => inScope(scope, namespace)),
      )
    )
      continue;
    if (scope.all) return { level: 'full', cite: printing.cite };
    if (scope.namespace) namespaces.set(scope.namespace, printing.cite);
  }
  const cite = (printings.find(({ objects, events }) => objects.length + events.length > 0) ?? printings[0])?.cite;
  if (!cite) return { level: 'none' };
  return allNamespaces?.length && allNamespaces.every((name) => namespaces.has(name))
    ? { level: 'full', cite }
    : { level: 'partial', cite, namespaces };
}

export function covers(coverage: Coverage, namespace: string | undefined): boolean {
  return (
    coverage.level === 'full' ||
    (coverage.level === 'partial' && namespace !== undefined && coverage.namespaces.has(namespace))
  );
}
