import { accessSync, constants, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { BundleName } from './bundles.js';
import type { Summary } from './summary.js';
import type { Reports } from './task.js';
import { writeFailure, writeWholeFile } from './whole-file.js';

export type Result = BundleName & ({ summary: Summary } | { error: string; isFault: boolean });

/** A bundle's result, with the fingerprints of what it was made from. */
export interface Receipt {
  settings: string;
  input: string;
  result: Result;
}

const REPORT_FORMATS = ['json', 'html'] as const;
const RECEIPT_NAME = /^([\w.-]+-[0-9a-f]{12})\.json$/;
const ROSTER = 'state/bundles.json';

export const reportPath = (id: string, format: keyof Reports): string => `reports/${id}.${format}`;
const receiptPath = (id: string): string => `state/${id}.json`;

/** The files under `--out`. Shards may share one folder, as they never write different text to one file of state. */
export class ReportFolder {
  constructor(readonly path: string) {}

  get exists(): boolean {
    return existsSync(join(this.path, 'state'));
  }

  create(): void {
    try {
      for (const folder of ['reports', 'state']) mkdirSync(join(this.path, folder), { recursive: true });
      accessSync(this.path, constants.W_OK);
    } catch (error) {
      throw writeFailure(`into ${this.path}`, error);
    }
  }

  write(name: string, text: string): Promise<void> {
    return writeWholeFile(join(this.path, name), text);
  }

  /** Every bundle of the batch, in any shard, so that an index can say which are still missing. */
  roster(): BundleName[] {
    const names = this.readJson(ROSTER);
    return Array.isArray(names) ? names : [];
  }

  saveRoster(bundles: readonly BundleName[]): Promise<void> {
    return this.write(ROSTER, JSON.stringify(bundles.map(({ id, bundle }) => ({ id, bundle }))));
  }

  /** Undefined unless the bundle was finished and its reports are still there. */
  receipt(id: string): Receipt | undefined {
    const receipt = this.readJson(receiptPath(id)) as Receipt | undefined;
    if (receipt?.result?.id !== id) return undefined;
    const hasReports = REPORT_FORMATS.every((format) => existsSync(join(this.path, reportPath(id, format))));
    return 'error' in receipt.result || hasReports ? receipt : undefined;
  }

  receipts(): Receipt[] {
    const ids = readdirSync(join(this.path, 'state')).flatMap((name) => RECEIPT_NAME.exec(name)?.[1] ?? []);
    return ids.flatMap((id) => this.receipt(id) ?? []);
  }

  reports(id: string): Reports {
    const read = (format: keyof Reports): string => readFileSync(join(this.path, reportPath(id, format)), 'utf8');
    return { json: read('json'), html: read('html') };
  }

  /** The receipt goes first and comes back last, so it never vouches for another run's reports. */
  async save(receipt: Receipt, reports: Reports | undefined): Promise<void> {
    const { id } = receipt.result;
    rmSync(join(this.path, receiptPath(id)), { force: true });
    for (const format of REPORT_FORMATS) {
      if (reports) await this.write(reportPath(id, format), reports[format]);
      else rmSync(join(this.path, reportPath(id, format)), { force: true });
    }
    await this.write(receiptPath(id), JSON.stringify(receipt));
  }

  private readJson(name: string): unknown {
    try {
      return JSON.parse(readFileSync(join(this.path, name), 'utf8'));
    } catch {
      return undefined;
    }
  }
}
