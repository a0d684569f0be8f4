// What a terminal shows. A row is written with ` | ` between its cells, and comes out aligned as kubectl aligns it.

export const OLD = 'v1.32.8+rke2r1';
export const NEW = 'v1.33.5+rke2r1';
export const NOW = '2025-11-18T10:00:00Z';

export function minutesAgo(minutes: number): string {
  return new Date(Date.parse(NOW) - minutes * 60_000).toISOString().replace('.000', '');
}

export function lines(...texts: string[]): string {
  return `${texts.join('\n')}\n`;
}

export function table(...rows: string[]): string {
  const cells = rows.map((row) => row.split('|').map((cell) => cell.trim()));
  const width = (column: number): number => Math.max(...cells.map((row) => row[column]?.length ?? 0)) + 3;
  const align = (row: string[]): string =>
    row.map((cell, column) => (column === row.length - 1 ? cell : cell.padEnd(width(column)))).join('');
  return lines(...cells.map(align));
}

/** A command with its output. */
export function ran(command: string, ...output: string[]): string {
  return lines(`$ ${command}`, ...output.map((text) => text.replace(/\n$/, '')));
}

/** The output alone, as a redirection saves it. */
export function outputOf(transcript: string): string {
  return transcript.slice(transcript.indexOf('\n') + 1);
}

/** A capture of one transcript, taken at `NOW`. */
export function terminal(...commands: string[]): { 'terminal.txt': string } {
  return { 'terminal.txt': ran('date -u', 'Tue Nov 18 10:00:00 UTC 2025') + commands.join('') };
}

export function isControlPlane(node: string): boolean {
  return node.startsWith('cp-');
}

/** Kubelet versions by node. A node is Ready unless `statuses` says otherwise, and `cp-…` is the control plane. */
export function getNodes(versions: Record<string, string>, statuses: Record<string, string> = {}): string {
  const rows = Object.entries(versions).map(([name, version]) => {
    const roles = isControlPlane(name) ? 'control-plane,etcd,master' : '<none>';
    return `${name} | ${statuses[name] ?? 'Ready'} | ${roles} | 322d | ${version}`;
  });
  return ran('kubectl get nodes', table('NAME | STATUS | ROLES | AGE | VERSION', ...rows));
}

/** The three nodes of most tests, on one version. */
export function allOn(version: string): Record<string, string> {
  return { 'cp-1': version, 'w-1': version, 'w-2': version };
}

export function kubectlVersion(server: string, client = server.replace(/\+.*/, '')): string {
  return ran('kubectl version', `Client Version: ${client}`, 'Kustomize Version: v5.6.0', `Server Version: ${server}`);
}

/** Rows are `namespace | name | ready | status | restarts | age | node`. */
export function getPods(...rows: string[]): string {
  const wide = rows.map(
    (row, index) => `${row.replace(/\|(?=[^|]*$)/, `| 10.42.0.${index + 10} |`)} | <none> | <none>`,
  );
  const header = 'NAMESPACE | NAME | READY | STATUS | RESTARTS | AGE | IP | NODE | NOMINATED NODE | READINESS GATES';
  return ran('kubectl get pods -A -o wide', table(header, ...wide));
}

const listing =
  (command: string, header: string) =>
  (...rows: string[]): string =>
    ran(command, rows.length > 0 ? table(header, ...rows) : 'No resources found');

export const getDeployments = listing(
  'kubectl get deploy -A',
  'NAMESPACE | NAME | READY | UP-TO-DATE | AVAILABLE | AGE',
);
export const getDaemonSets = listing(
  'kubectl get ds -A',
  'NAMESPACE | NAME | DESIRED | CURRENT | READY | UP-TO-DATE | AVAILABLE | NODE SELECTOR | AGE',
);
export const getStatefulSets = listing('kubectl get sts -A', 'NAMESPACE | NAME | READY | AGE');
export const getReplicaSets = listing('kubectl get rs -A', 'NAMESPACE | NAME | DESIRED | CURRENT | READY | AGE');
export const getJobs = listing('kubectl get jobs -A', 'NAMESPACE | NAME | STATUS | COMPLETIONS | DURATION | AGE');
export const getEvents = listing('kubectl get events -A', 'NAMESPACE | LAST SEEN | TYPE | REASON | OBJECT | MESSAGE');
export const getPlans = listing(
  'kubectl get plans -A',
  'NAMESPACE | NAME | IMAGE | CHANNEL | VERSION | COMPLETE | MESSAGE',
);
export const getBudgets = listing(
  'kubectl get pdb -A',
  'NAMESPACE | NAME | MIN AVAILABLE | MAX UNAVAILABLE | ALLOWED DISRUPTIONS | AGE',
);
export const getBundles = listing('kubectl get bundles -A', 'NAMESPACE | NAME | BUNDLEDEPLOYMENTS-READY | STATUS');
export const getApiServices = listing('kubectl get apiservices', 'NAME | SERVICE | AVAILABLE | AGE');

export function getNamespaces(...others: string[]): string {
  const rows = ['default', 'kube-public', 'kube-system', ...others].sort().map((name) => `${name} | Active | 322d`);
  return ran('kubectl get namespaces', table('NAME | STATUS | AGE', ...rows));
}

/** Rows are `name | namespace | status | chart | app version`. Helm pads its cells, and puts tabs between them too. */
export function helmList(...rows: string[]): string {
  const full = rows.map((row) => row.replace(/^([^|]*\|[^|]*)/, '$1 | 7 | 2025-11-02 07:15:36.402871966 +0000 UTC '));
  const padded = table('NAME | NAMESPACE | REVISION | UPDATED | STATUS | CHART | APP VERSION', ...full);
  return ran('helm list -A', padded.replace(/ {3}(?=\S)/g, '\t'));
}

/** `pod` is `namespace/name`. */
export function logsOf(pod: string, container: string, ...log: string[]): string {
  const [namespace, name] = pod.split('/');
  return ran(`kubectl -n ${namespace} logs ${name} -c ${container}`, ...log);
}

/** A command typed in a shell on a node. */
export function onNode(node: string, command: string, ...output: string[]): string {
  return `root@${node}:~# ${ran(command, ...output).slice(2)}`;
}
