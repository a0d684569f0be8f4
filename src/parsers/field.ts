import type { Cite, Origin } from '../support/cite.js';

/** A place in a YAML or JSON document. Nothing is parsed until it is asked for, and a missing place is harmless. */
export interface Field {
  readonly exists: boolean;
  get(key: string): Field;
  items(): Field[];
  entries(): [string, Field][];
  /** A scalar as a string, copied out of the document. Null, maps and sequences give undefined. */
  text(): string | undefined;
  /** The line of this field's key, or the first line of an item. */
  cite(withContext?: boolean): Cite;
}

/** One object. Its fields are valid only until the parser moves on. */
export interface Document {
  root: Field;
  origin: Origin;
  line: number;
  text: string;
  /** Set once a part that was asked for has proved unreadable. Continues "The object here …". */
  fault?: string;
}

/** Cites the parent, since that is what shows the absence. */
export class MissingField implements Field {
  readonly exists = false;
  constructor(private readonly parent: Pick<Field, 'cite'>) {}
  get(): Field {
    return this;
  }
  items(): Field[] {
    return [];
  }
  entries(): [string, Field][] {
    return [];
  }
  text(): undefined {
    return undefined;
  }
  cite(withContext?: boolean): Cite {
    return this.parent.cite(withContext);
  }
}
