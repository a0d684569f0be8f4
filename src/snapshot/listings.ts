// Completes the printings with what only other files, or their silence, can tell.
import { kindInPath } from '../knowledge/kinds.js';
import type { KubectlCall } from '../parsers/kubectl-call.js';
import type { Capture, Complaint, Printing, Section } from '../readers/capture.js';
import type { Cite, Origin } from '../support/cite.js';
import { groupBy, groupsOf } from '../support/collections.js';
import { dataFileOf, isFailedRequest } from './stderr-files.js';

const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

function emptyListing(kind: string, section: Section, cite: Cite, call?: KubectlCall, namespace?: string): Printing {
  return {
    kind,
    form: 'table',
    section,
    cite,
    call,
    namespace,
    isListing: true,
    isCut: false,
    isWatch: false,
    objects: [],
    events: [],
  };
}

/** `kubectl get pods -l app=x > pods.txt` in a transcript says how pods.txt was made. */
function followRedirects({ sections, printings }: Capture): void {
  const byName = groupBy(
    printings.filter(({ call }) => !call),
    ({ section }) => baseName(section.origin.path),
  );
  for (const { command, clock } of sections) {
    for (const call of command?.calls ?? []) {
      for (const printing of byName.get(baseName(call.step.redirect ?? '')) ?? []) {
        if (!call.kinds.includes(printing.kind)) continue;
        printing.call = call;
        printing.section.clock ??= clock;
      }
    }
  }
}

/** kubectl prints nothing for a kind that has no objects. */
function silentKinds(section: Section, printed: Printing[], complaints: Complaint[], failed: boolean): Printing[] {
  const { command } = section;
  const none = complaints.find(({ kind }) => kind === 'empty');
  if (!command || failed || printed.some(({ isCut }) => isCut)) return [];
  return command.calls.flatMap((call) => {
    const isUnderstood = none !== undefined || printed.some((printing) => printing.call === call && printing.isListing);
    const foundNothing = call.isFiltered && section.lines === 0;
    if (call.verb !== 'get' || call.step.redirect || !(isUnderstood || foundNothing)) return [];
    const silent = call.kinds.filter((kind) => !printed.some((printing) => printing.kind === kind));
    return silent.map((kind) => emptyListing(kind, section, none?.cite ?? command.cite, call));
  });
}

export function completeListings(capture: Capture): void {
  followRedirects(capture);
  const printed = groupBy(capture.printings, ({ section }) => section);
  const complaints = groupBy(capture.complaints, ({ section }) => section);
  const spoiled = new Set<Origin | Section | undefined>();
  for (const complaint of capture.complaints) {
    const { origin } = complaint.section;
    const file = dataFileOf(capture, origin);
    if (isFailedRequest(complaint) || complaint.kind === 'watch')
      spoiled.add(file === origin ? complaint.section : file);
  }
  const isSpoiled = (section: Section): boolean => spoiled.has(section) || spoiled.has(section.origin);
  const stderrOf = groupBy(capture.complaints, ({ section }) => dataFileOf(capture, section.origin));
  const withCommands = new Set<Origin | undefined>();
  for (const section of capture.sections.filter(({ command }) => command)) {
    const besides = (stderrOf.get(section.origin) ?? []).filter(
      ({ cite }) => cite.origin !== section.origin && section.line === 1,
    );
    withCommands.add(section.origin);
    capture.printings.push(
      ...silentKinds(
        section,
        printed.get(section) ?? [],
        [...(complaints.get(section) ?? []), ...besides],
        isSpoiled(section),
      ),
    );
  }
  for (const { kind, section, cite, text } of capture.complaints) {
    const isAlone = kind === 'empty' && !withCommands.has(dataFileOf(capture, section.origin)) && !printed.has(section);
    const listed =
      isAlone && !spoiled.has(dataFileOf(capture, section.origin)) && !isSpoiled(section)
        ? kindInPath(section.origin.path)
        : undefined;
    if (listed)
      capture.printings.push(emptyListing(listed, section, cite, undefined, / in (\S+) namespace/.exec(text)?.[1]));
  }
  for (const printing of capture.printings) printing.isCut ||= isSpoiled(printing.section);
}

const namesIn = ({ objects }: Printing): string[] => objects.map(({ namespace, name }) => `${namespace}/${name}`);

function listingKey({ kind, form, call }: Printing): string {
  return `${kind} ${call ? `${call.step.args.join(' ')}|${call.step.pipes.join('|')}` : form}`;
}

/** The printings that a later one of the same listing, in the same file, replaces. */
export function supersededPrintings(printings: readonly Printing[]): Set<Printing> {
  const superseded = new Set<Printing>();
  for (const inFile of groupsOf(
    printings.filter(({ kind }) => kind !== 'Event'),
    ({ section }) => section.origin,
  )) {
    if (inFile.length === 1) continue;
    inFile.sort((a, b) => (a.cite.line ?? 0) - (b.cite.line ?? 0));
    const lastRound = inFile.at(-1)?.section.round ?? 0;
    for (const same of groupsOf(inFile, listingKey)) {
      let current: Printing[] = [];
      let names = new Set<string>();
      for (const printing of same) {
        const { call, section, isCut, isListing, form } = printing;
        const previous = current[0]?.section ?? section;
        const isRepeated = call && !listingKey(printing).includes('$') && previous !== section;
        const replaces =
          isRepeated ||
          ((isListing || form === 'rows') &&
            (previous.round !== section.round || namesIn(printing).some((name) => names.has(name))));
        if (replaces && !isCut) {
          for (const old of current) superseded.add(old);
          current = [];
          names = new Set();
        }
        current.push(printing);
        for (const name of namesIn(printing)) names.add(name);
      }
      // In a polling loop, a grep that no longer matches prints nothing at all.
      const [{ form, kind, call }] = same;
      const hasFallenSilent =
        form === 'rows' &&
        !call &&
        /^(?:Pod|Job)$/.test(kind) &&
        current.every(({ section }) => section.round > 0 && section.round < lastRound - 1);
      if (hasFallenSilent) for (const old of current) superseded.add(old);
    }
  }
  return superseded;
}
