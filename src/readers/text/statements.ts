// What people write in a ticket, and what Git says about a checkout.
import type { Line } from '../../sections/types.js';
import { detach } from '../../support/cite.js';
import type { Statement } from '../capture.js';
import type { FileNotes } from '../file-notes.js';

const VERSION = String.raw`[\`*"]{0,2}(v?1\.\d\d\.\d+)`;
const NAMED = '(?:(?:kubernetes|k8s|version) ){0,2}';
const PROSE: [Statement['about'], RegExp][] = [
  [
    'from',
    new RegExp(
      String.raw`(?:\bfrom|\b(?:is|are|was|were|currently) (?:on|at|running)|\bruns|current(?: cluster| kubernetes)? version[:*\s]*(?:is)?) ?${NAMED}${VERSION}`,
      'i',
    ),
  ],
  ['to', new RegExp(String.raw`(?:\bto|->|→|target(?: version)?[:*\s]*(?:is)?) ?${NAMED}${VERSION}`, 'i')],
  ['checkout', /kubespray\b[^.]{0,60}?[\s`:*(](v?2\.\d\d\.\d+(?:-\d+-g[0-9a-f]+)?|master|main|release-2\.\d+)\b/i],
  ['checkout', /\b(master|main|release-2\.\d+)`? branch\b/i],
];
const GIT_OUTPUT =
  /^(?:HEAD detached at |On branch |## |\* \(HEAD detached at |\* )?(v2\.\d+\.\d+(?:-\d+-g[0-9a-f]+)?|master|main|release-2\.\d+)(?:\.\.\.\S+.*|\))?\s*$|^On branch (\S+)|\(HEAD(?: -> (master|main|release-2\.\d+)|, tag: (v2\.\d+\.\d+))/;
const TICKET_NAME = /\.(?:md|markdown|eml)$|(?:ticket|issue|notes?|readme|mail|report)[^/]*$/i;

export class StatementReader {
  private readonly isTicket: boolean;
  private asksForCheckout = false;

  constructor(private readonly notes: FileNotes) {
    this.isTicket = TICKET_NAME.test(notes.origin.path);
  }

  take(line: Line, isInFence: boolean): void {
    const { notes } = this;
    const note = (about: Statement['about'], value: string | undefined): void => {
      if (!value) return;
      notes.capture.statements.push({ about, value: detach(value), cite: line.cite() });
      notes.readAs.add(about === 'checkout' ? 'Git checkout' : 'stated versions');
    };
    const text = line.text.slice(0, 2000);
    const isGit =
      notes.section.command?.steps.some(({ program }) => program === 'git') ||
      /^(?:On branch|HEAD detached) |^v2\.\d+\.\d+-\d+-g/.test(text);
    if (isGit || this.asksForCheckout)
      note('checkout', GIT_OUTPUT.exec(text.replaceAll('`', '').trim())?.slice(1).find(Boolean));
    this.asksForCheckout = this.isTicket && /kubespray version/i.test(text);
    if (isGit || !this.isTicket || isInFence || /^\s*[[{]|\]: /.test(text)) return;
    for (const [about, form] of PROSE) note(about, form.exec(text)?.[1]);
  }
}
