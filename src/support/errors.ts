/** Wrong usage or unusable input. The message is one sentence, fit to show to a user. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
