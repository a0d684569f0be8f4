import type { Budget } from '../budget.js';
import { ByteReader } from '../byte-reader.js';
import { SKIPPED_FORMS, type Visit } from '../entry.js';
import { Fault, problemOf } from '../fault.js';
import { slice } from './slice.js';
import { untilDescriptor } from './zip-descriptor.js';
import { unpackMember } from './zip-member.js';
import {
  cutInMember,
  type DirectoryEntry,
  type MemberHeader,
  peekSignature,
  readDirectoryEntry,
  readEndRecords,
  readMemberHeader,
  SIGNATURE,
} from './zip-records.js';

const LONGEST_LINK_BYTES = 1024;
const MOST_HELD_MEMBERS = 10_000;

/** Reads a zip from front to back, so that it works on a pipe, inside another archive, and without its end. */
export function walkZip(input: ByteReader, budget: Budget, visit: Visit): Promise<void> {
  return new ZipWalk(input, budget, visit).run();
}

/** Pairs a member with its entry in the directory. */
function identityOf({ crc, storedName }: MemberHeader | DirectoryEntry): string {
  return `${crc} ${storedName}`;
}

class ZipWalk {
  private readonly members = new Set<string>();
  private readonly links = new Set<string>();
  /** Only the directory, which comes last, tells a link from a file. Members that could be links wait for it. */
  private readonly held: { header: MemberHeader; bytes: Buffer }[] = [];
  /** The first fault that did not stop the walk. */
  private fault: Fault | undefined;

  constructor(
    private readonly input: ByteReader,
    private readonly budget: Budget,
    private readonly visit: Visit,
  ) {}

  async run(): Promise<void> {
    try {
      while ((await peekSignature(this.input)) === SIGNATURE.member) await this.readMember();
      await this.readDirectory();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.fault = error;
    }
    await this.visitHeldMembers();
    if (this.fault) throw this.fault;
  }

  private async readMember(): Promise<void> {
    const { input } = this;
    const header = await readMemberHeader(input);
    const chunks = header.hasDescriptor ? untilDescriptor(input, header) : slice(input, header.packedSize);
    const packed = new ByteReader(chunks, input.unpacked);
    if (header.name.endsWith('/')) this.budget.countHeader();
    else await this.readFile(header, packed);
    await packed.drain();
    if (packed.problem) throw cutInMember();
    this.members.add(identityOf(header));
  }

  private async readFile(header: MemberHeader, packed: ByteReader): Promise<void> {
    const { name } = header;
    const content = unpackMember(header, packed, this.budget);
    if (content instanceof Fault) {
      if (content.kind === 'limit') this.fault ??= content;
      return this.visit({ name, problem: problemOf(content) });
    }
    try {
      const start = await content.peek(LONGEST_LINK_BYTES + 1);
      if (!content.problem && couldBeLink(start) && this.held.length < MOST_HELD_MEMBERS) {
        this.held.push({ header, bytes: Buffer.from(start) });
      } else {
        await this.visit({ name, content });
      }
    } finally {
      await content.close();
    }
    if (content.problem?.kind === 'limit') throw new Fault('limit', content.problem.message);
    if (content.problem?.kind === 'corrupt') this.fault ??= new Fault('corrupt', 'has a damaged member');
  }

  private async readDirectory(): Promise<void> {
    let entries = 0;
    for (; (await peekSignature(this.input)) === SIGNATURE.directoryEntry; entries++) {
      this.budget.countHeader();
      const entry = await readDirectoryEntry(this.input);
      const identity = identityOf(entry);
      if (!this.members.has(identity)) this.fault ??= new Fault('corrupt', 'does not hold what its directory lists');
      else if (entry.isSymbolicLink) this.links.add(identity);
    }
    await readEndRecords(this.input, entries);
  }

  private async visitHeldMembers(): Promise<void> {
    for (const { header, bytes } of this.held) {
      const { name } = header;
      const isLink = this.links.has(identityOf(header));
      await this.visit(
        isLink ? { name, form: SKIPPED_FORMS.symbolicLink } : { name, content: new ByteReader(bytes, true) },
      );
    }
  }
}

function couldBeLink(content: Buffer): boolean {
  return content.length > 0 && content.length <= LONGEST_LINK_BYTES && !content.includes(0x0a) && !content.includes(0);
}
