// The small, stable view of a capture that a team's JavaScript rule gets.
import type { Phase, Severity } from '../model/report.js';

/** Stands for the line that shows an object. Pass it on as evidence. */
export interface Citation {
  readonly file: string;
  readonly line?: number;
}

export interface CapturedObject {
  /** Such as `Pod/kube-system/coredns-abc`. */
  subject: string;
  kind: string;
  name: string;
  namespace?: string;
  labels?: Record<string, string>;
  citation: Citation;
}

/** A field is undefined when the capture does not show it. */
export interface Facts {
  phase: Phase;
  target?: string;
  apiServerVersion?: string;
  nodes: (CapturedObject & {
    version?: string;
    ready?: boolean;
    cordoned?: boolean;
    roles?: string[];
    os?: string;
    runtime?: string;
  })[];
  pods: (CapturedObject & { status?: string; ready?: boolean; restarts?: number; node?: string; images?: string[] })[];
  workloads: (CapturedObject & { desired?: number; ready?: number; images?: string[] })[];
  events: { subject: string; reason: string; message: string; warning: boolean; citation: Citation }[];
  /** Any kind, with the fields that all kinds have. */
  objects(kind: string): CapturedObject[];
  /** Whether "there are none" can be said of a kind. */
  isFullyListed(kind: string): boolean;
}

export interface TeamFinding {
  message: string;
  subjects: string[];
  /** At least one. */
  evidence: Citation[];
  advice?: string;
  severity?: Severity;
}

export interface TeamRule {
  /** `family/name`, in a family of your own. */
  id: string;
  severity: Severity;
  title?: string;
  link?: string;
  check(facts: Facts): TeamFinding[];
}

export function defineRule(rule: TeamRule): TeamRule {
  return rule;
}
