// Small readings that several kinds share.
import type { Field } from '../../parsers/field.js';
import type { Cited } from '../../support/cite.js';
import { present } from '../../support/collections.js';
import { parseTime } from '../../support/time.js';
import { parseKubernetesVersion, type Version } from '../../support/version.js';
import type { Condition, Labels, Requirement } from '../facts.js';

/** support-bundle-kit writes "null" for what is empty. */
export function textOf(field: Field): string | undefined {
  const text = field.text();
  return text === 'null' || text === '' ? undefined : text;
}

const TRUE_WORDS = new Set(['true', 'True', 'TRUE', 'yes', 'Yes']);

export const isTrue = (field: Field): boolean => TRUE_WORDS.has(field.text() ?? '');
export const timeOf = (field: Field): number | undefined => parseTime(field.text());
export const textsOf = (field: Field): string[] => present(field.items().map(textOf));

export function numberOf(field: Field): number | undefined {
  const number = Number(textOf(field));
  return Number.isFinite(number) ? number : undefined;
}

export function cited<T>(value: T | undefined, field: Field, withContext = true): Cited<T> | undefined {
  return value === undefined ? undefined : { value, cite: field.cite(withContext) };
}

export const citedText = (field: Field): Cited<string> | undefined => cited(textOf(field), field);
export const citedVersion = (field: Field): Cited<Version> | undefined =>
  cited(parseKubernetesVersion(field.text()), field);
export const firstOf = (...fields: [Field, ...Field[]]): Field =>
  fields.find((field) => textOf(field) !== undefined) ?? fields[0];

export function labelsOf(field: Field): Labels {
  return new Map(field.entries().map(([key, value]) => [key, textOf(value) ?? '']));
}

/** `isUsual` marks those that no finding will quote, which need no context. */
export function conditionsOf(
  status: Field,
  isUsual: (type: string, status: string) => boolean = () => false,
): Condition[] {
  return status
    .get('conditions')
    .items()
    .map((item) => {
      const type = textOf(item.get('type')) ?? '';
      const written = textOf(item.get('status')) ?? '';
      const state = written === 'true' ? 'True' : written === 'false' ? 'False' : written;
      const message = item.get('message');
      const shown = !isUsual(type, state) && textOf(message) ? message : item.get('status');
      const since = timeOf(firstOf(item.get('lastTransitionTime'), item.get('lastUpdateTime')));
      return {
        type,
        status: state,
        reason: textOf(item.get('reason')),
        message: textOf(message),
        since,
        cite: shown.cite(!isUsual(type, state)),
      };
    });
}

export function selectorOf(selector: Field): Requirement[] {
  return [
    ...selector
      .get('matchLabels')
      .entries()
      .map(([key, value]) => ({ key, operator: 'In', values: [value.text() ?? ''], cite: value.cite(true) })),
    ...selector
      .get('matchExpressions')
      .items()
      .map((item) => ({
        key: textOf(item.get('key')) ?? '',
        operator: textOf(item.get('operator')) ?? '',
        values: item
          .get('values')
          .items()
          .map((value) => value.text() ?? ''),
        cite: item.get('key').cite(true),
      })),
  ];
}

export function imagesOf(containers: Field[], withContext: boolean): Cited<string[]> | undefined {
  const images = containers.map((container) => container.get('image'));
  return images[0]?.exists ? cited(present(images.map(textOf)), images[0], withContext) : undefined;
}
