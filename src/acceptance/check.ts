import { distributionOf } from '../analysis/distribution.js';
import type { Inquiry } from '../analysis/inquiry.js';
import { familiesOf } from '../analysis/pod-health.js';
import type { CaptureId } from '../knowledge/capture-commands.js';
import { CONTROLLER_TRACES } from '../knowledge/platform.js';
import type { CheckStatus, Phase } from '../model/report.js';
import type { Found } from '../rules/run.js';
import type { Coverage } from '../snapshot/coverage.js';
import type { Cite } from '../support/cite.js';
import { present } from '../support/collections.js';

export interface Result {
  status: CheckStatus;
  message: string;
  evidence: Cite[];
  /** What would settle an unknown: things to capture, and options to run again with. */
  capture?: CaptureId[];
  options?: string[];
  /** Unknown only because a finding has the say. */
  isLeftToFindings?: boolean;
}

export interface CheckDefinition {
  id: string;
  /** When it passes. */
  title: string;
  phase?: Phase;
  /** Needs evidence from outside the cluster's API. */
  outside?: boolean;
  /** Rules whose findings fail it. */
  rules: string[];
  /** Narrows which of those findings do. */
  counts?(finding: Found): boolean;
  /** The result apart from findings. */
  judge(inquiry: Inquiry): Result;
}

type Cites = (Cite | undefined)[];

export const pass = (message: string, ...evidence: Cites): Result => ({
  status: 'pass',
  message,
  evidence: present(evidence),
});
export const fail = (message: string, ...evidence: Cites): Result => ({
  status: 'fail',
  message,
  evidence: present(evidence),
});
export const notApplicable = (message: string, proof: Cite): Result => ({
  status: 'not-applicable',
  message,
  evidence: [proof],
});
export const unknown = (message: string, ...capture: CaptureId[]): Result => ({
  status: 'unknown',
  message,
  evidence: [],
  capture,
});

export const leftToFindings = (message: string): Result => ({ ...unknown(message), isLeftToFindings: true });

export function notListed(coverage: Coverage, what: string, ...capture: CaptureId[]): Result {
  const message =
    coverage.level === 'none' ? `No ${what} were captured.` : `The ${what} that were captured are not a full listing.`;
  return { ...unknown(message, ...capture), evidence: present([coverage.cite]) };
}

/** A full listing that would show the controller and does not, while no other listing shows it either. */
export function proofOfNo({ now }: Inquiry, controller: keyof typeof CONTROLLER_TRACES): Cite | undefined {
  const traces = CONTROLLER_TRACES[controller];
  const shows = (kind: keyof typeof traces): boolean => now.all(kind).some(({ name }) => traces[kind].test(name));
  if (shows('Deployment') || familiesOf(now).all.some(({ name }) => traces.Deployment.test(name))) return undefined;
  const kinds = ['Deployment', 'CustomResourceDefinition', 'Namespace'] as const;
  return now.coverage(kinds.find((kind) => now.isFull(kind) && now.all(kind).length > 0 && !shows(kind)) ?? '').cite;
}

/** kOps, kubeadm and Kubespray clusters seldom have these controllers, so ask for proof of that before their objects. */
export function perhapsAbsent(
  inquiry: Inquiry,
  controller: keyof typeof CONTROLLER_TRACES,
  what: string,
): Result | undefined {
  const { now } = inquiry;
  const traces = CONTROLLER_TRACES[controller];
  const isTraced =
    Object.entries(traces).some(([kind, trace]) => now.all(kind).some(({ name }) => trace.test(name))) ||
    familiesOf(now).all.some(({ name }) => traces.Deployment.test(name));
  return isTraced || now.isFull('Deployment') || !/^(?:kOps|Kubespray|kubeadm)$/.test(distributionOf(inquiry) ?? '')
    ? undefined
    : unknown(`It is not known whether the cluster has ${what}.`, 'workloads');
}
