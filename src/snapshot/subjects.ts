import { bareKind } from '../knowledge/kinds.js';
import type { Origin } from '../support/cite.js';

export interface Named {
  kind: string;
  namespace?: string;
  name: string;
}

export const subjectOf = ({ kind, namespace, name }: Named): string =>
  `${bareKind(kind)}/${shortName({ namespace, name })}`;
export const shortName = ({ namespace, name }: Omit<Named, 'kind'>): string =>
  namespace ? `${namespace}/${name}` : name;
export const nodeSubjects = (name: string | undefined): string[] => (name ? [`Node/${name}`] : []);
export const fileSubject = ({ path }: Origin): string => `File/${path}`;
