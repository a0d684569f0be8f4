// A machine for the script to run on: ordinary tools, stubs for the rest, and no way to reach a real cluster.
import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { captureScript } from '../../../src/capture-script/capture-script.js';
import { findProgram, type Ran, run } from '../../cli/support/run.js';
import { scratchFolder } from '../../support/scratch.js';

const TOOLS =
  'awk cat chown cut date dd dirname grep gzip head id ls mkdir mv od openssl paste rm sha256sum sleep sort tail tar timeout tr unzip wc';

export interface Captured extends Ran {
  tarball: string;
  /** By their paths under the tarball's one folder. */
  files: Record<string, string>;
}

export class Machine {
  readonly home = scratchFolder();

  constructor(lacking: string[] = []) {
    this.write('capture.sh', captureScript());
    this.write('calls', '');
    this.stub('uname', 'echo cp-1');
    for (const tool of TOOLS.split(' ').filter((name) => !lacking.includes(name))) {
      const path = findProgram(tool);
      if (path) symlinkSync(path, join(this.home, 'bin', tool));
    }
  }

  /** Every call of a stub, as a line. */
  get calls(): string[] {
    return readFileSync(join(this.home, 'calls'), 'utf8').trimEnd().split('\n');
  }

  write(name: string, content: string | Buffer, mode?: number): string {
    const path = join(this.home, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode });
    return path;
  }

  stub(name: string, body: string, folder = 'bin'): void {
    const record = `printf '%s' "${name} $*" | tr '\\n' ' ' >>"$HOME/calls"; echo >>"$HOME/calls"`;
    this.write(join(folder, name), `#!/bin/sh\n${record}\n${body}\n`, 0o755);
  }

  run(...args: string[]): Ran {
    const { home } = this;
    const env = {
      PATH: join(home, 'bin'),
      HOME: home,
      KUBECONFIG: join(home, 'none'),
      SUDO_UID: undefined,
      CRI_CONFIG_FILE: undefined,
    };
    return run('/bin/sh', ['capture.sh', '--data-dir', join(home, 'data'), '--output-dir', 'out', ...args], {
      cwd: home,
      env,
    });
  }

  capture(...args: string[]): Captured {
    const ran = this.run(...args);
    const tarball = join(this.home, ran.stdout.trim());
    const folder = scratchFolder();
    run('tar', ['-xzf', tarball, '-C', folder, '--strip-components=1']);
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
      statSync(join(folder, name)).isFile(),
    );
    return {
      ...ran,
      tarball,
      files: Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')])),
    };
  }
}
