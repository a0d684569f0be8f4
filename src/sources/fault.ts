import type { Problem } from './types.js';

/** Thrown for bad input only. Any other error is a fault in the program and must reach the caller. */
export class Fault extends Error {
  override name = 'Fault';

  constructor(
    readonly kind: Problem['kind'],
    message: string,
  ) {
    super(message);
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Fault) return { kind: error.kind, message: error.message };
  throw error;
}

export function cutStream(codec: string): Fault {
  return new Fault('cut', `ends in the middle of its ${codec} data`);
}

export function damagedStream(codec: string): Fault {
  return new Fault('corrupt', `has damaged ${codec} data`);
}

export function failedChecksum(codec: string): Fault {
  return new Fault('corrupt', `fails its ${codec} checksum`);
}

/** For a member whose archive ran out of bytes, whether it simply ended or had this problem. */
export function interruptedMember(cause: Problem | undefined): Fault {
  if (!cause || cause.kind === 'cut') return new Fault('cut', 'ends early, where its archive was cut off');
  if (cause.kind === 'corrupt') return new Fault('corrupt', 'ends early, where its archive is damaged');
  return new Fault(cause.kind, cause.message);
}
