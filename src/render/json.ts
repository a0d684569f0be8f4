import { escapeCode } from './visible.js';

/** What `JSON.stringify` leaves raw, though a terminal would act on it. Escaping it changes no value. */
const LEFT_RAW = /[\x7f-\x9f\u2028\u2029\p{Bidi_Control}]/gu;

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(LEFT_RAW, escapeCode)}\n`;
}
