import { isClusterScoped } from '../knowledge/kinds.js';
import type { KubectlCall } from '../parsers/kubectl-call.js';
import type { Cite, Origin } from '../support/cite.js';
import { isSecretValue } from '../support/secrets.js';
import type { Capture, Printing, Section } from './capture.js';
import type { ObjectFacts } from './facts.js';

const MOST_CREDENTIAL_CITES = 3;
const MOST_SECRETS = 200;

/** What the readers of one file share: its current section, and the capture that they add to. */
export class FileNotes {
  section: Section;
  /** Those of the current section. */
  printings: Printing[] = [];
  readonly readAs = new Set<string>();
  hasPrintings = false;
  private readonly secrets = new Set<string>();
  private latest: Capture['latest'][number] | undefined;

  constructor(
    readonly capture: Capture,
    readonly origin: Origin,
  ) {
    this.section = { origin, line: 1, round: 0, hits: [], lines: 0 };
  }

  /** The `kubectl get` or `describe` of this section that would print the kind. */
  callFor(kind?: string): KubectlCall | undefined {
    const calls = this.section.command?.calls.filter(({ verb }) => verb === 'get' || verb === 'describe') ?? [];
    const matching = calls.filter(({ kinds }) => kind !== undefined && kinds.includes(kind));
    if (matching.length < 2) return matching[0] ?? (calls.length === 1 ? calls[0] : undefined);
    return matching[this.printings.filter((printing) => printing.kind === kind).length % matching.length];
  }

  startPrinting(kind: string, form: Printing['form'], cite: Cite, isListing: boolean): Printing {
    const call = this.callFor(kind);
    const printing: Printing = {
      kind,
      form,
      section: this.section,
      cite,
      call,
      isListing,
      isCut: false,
      isWatch: call?.isWatch ?? false,
      objects: [],
      events: [],
    };
    this.printings.push(printing);
    this.capture.printings.push(printing);
    this.hasPrintings = true;
    return printing;
  }

  /** Joins the section's last printing of this kind and form, for objects that come one by one. */
  continuePrinting(kind: string, form: Printing['form'], cite: Cite): Printing {
    const last = this.printings.findLast(
      (printing) => printing.kind === kind && printing.form === form && !printing.isListing,
    );
    return last ?? this.startPrinting(kind, form, cite, false);
  }

  add(printing: Printing, object: ObjectFacts): void {
    if (isClusterScoped(object.kind)) object.namespace = undefined;
    else if (!printing.call?.allNamespaces) object.namespace ??= printing.call?.namespace;
    printing.objects.push(object);
  }

  damage(cite: Cite, reason: string): void {
    if (this.capture.damage.at(-1)?.cite.origin !== this.origin) this.capture.damage.push({ value: reason, cite });
  }

  get wantsSecrets(): boolean {
    return this.secrets.size < MOST_SECRETS;
  }

  /** The cite must show no part of the value. */
  secret(value: string, cite: () => Cite): void {
    if (this.secrets.has(value) || !isSecretValue(value) || !this.wantsSecrets) return;
    this.secrets.add(value);
    if (this.secrets.size <= MOST_CREDENTIAL_CITES) this.capture.credentials.push(cite());
    if (value.length < 4096) this.capture.secrets.push(value);
  }

  happened(time: number | undefined, cite: () => Cite): void {
    if (time === undefined || time <= (this.latest?.value ?? 0)) return;
    if (this.latest) Object.assign(this.latest, { value: time, cite: cite() });
    else {
      this.latest = { value: time, cite: cite() };
      this.capture.latest.push(this.latest);
    }
  }
}
