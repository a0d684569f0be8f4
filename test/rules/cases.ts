import type { Confidence, Severity } from '../../src/index.js';
import type { Files, JudgeOptions } from '../support/capture.js';
import { getNamespaces, NEW, terminal } from '../support/kubectl.js';
import { landed } from '../support/scenes.js';

export interface Input {
  files: Files;
  options?: JudgeOptions;
}

export interface Hit extends Input {
  severity: Severity;
  /** All that the rule names, in any order. */
  subjects: string[];
  /** Text in the lines that the first evidence cites, or the name of a binary file. */
  cites: string | RegExp;
  confidence?: Confidence;
  /** Matched against the message and the advice together. */
  says?: RegExp[];
  neverSays?: RegExp;
  /** Rules that must leave the same fault to this one. */
  replaces?: string[];
}

export interface Missing extends Input {
  /** The reason in `notEvaluated`. False where the rule has some evidence, only not enough for a finding. */
  reason?: RegExp | false;
}

/** Cases by their titles. */
export interface RuleCases {
  hits: Record<string, Hit>;
  misses: Record<string, Input>;
  missing: Record<string, Missing>;
}

export type Family = Record<string, RuleCases>;

export const AFTER: JudgeOptions = { target: NEW };
export const BEFORE: JudgeOptions = { target: NEW, phase: 'pre' };
export const UNKNOWN_TO_THIS_RELEASE = /unknown to this release/;

export const ONLY_NODES = { 'only nodes were captured': { files: landed() } };
export const ONLY_NAMESPACES = { 'only namespaces were captured': { files: terminal(getNamespaces()) } };
