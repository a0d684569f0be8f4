// Source: kubernetes.io/releases/version-skew-policy, as of DATA_DATE.

export type Component = 'kubelet' | 'kube-proxy' | 'kube-controller-manager' | 'kube-scheduler' | 'kubectl';

/** Minors that a component may be behind and ahead of an API server. The last row that its own minor reaches applies. */
const POLICY: Record<Component, { since: number; behind: number; ahead: number }[]> = {
  kubelet: [
    { since: 0, behind: 2, ahead: 0 },
    { since: 25, behind: 3, ahead: 0 },
  ],
  'kube-proxy': [
    { since: 0, behind: 2, ahead: 0 },
    { since: 25, behind: 3, ahead: 0 },
  ],
  'kube-controller-manager': [{ since: 0, behind: 1, ahead: 0 }],
  'kube-scheduler': [{ since: 0, behind: 1, ahead: 0 }],
  kubectl: [{ since: 0, behind: 1, ahead: 1 }],
};

export function allowedSkew(component: Component, minor: number): { behind: number; ahead: number } {
  return POLICY[component].findLast(({ since }) => since <= minor) ?? { behind: 0, ahead: 0 };
}

/** Source: the CRI registration code of containerd 1.5, 1.6 and 2.0. */
export function criVersionsServed(containerd: { major: number; minor: number }): string[] {
  if (containerd.major >= 2) return ['v1'];
  return containerd.minor >= 6 ? ['v1alpha2', 'v1'] : ['v1alpha2'];
}
