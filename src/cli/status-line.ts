const QUIET_START_MS = 1000;
const REDRAW_MS = 100;
const ERASE_LINE = '\r\x1b[K';

interface Screen {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

/** Progress on one line of a terminal. It needs no timer, which busy reading would keep from firing. */
export class StatusLine {
  private nextDraw: number;
  private isShown = false;

  constructor(
    private readonly screen: Screen = process.stderr,
    private readonly now: () => number = () => performance.now(),
  ) {
    this.nextDraw = now() + QUIET_START_MS;
  }

  update(describe: () => string): void {
    if (!this.screen.isTTY || this.now() < this.nextDraw) return;
    this.nextDraw = this.now() + REDRAW_MS;
    this.isShown = true;
    this.screen.write(ERASE_LINE + describe().slice(0, (this.screen.columns || 80) - 1));
  }

  clear(): void {
    if (this.isShown) this.screen.write(ERASE_LINE);
    this.isShown = false;
  }
}
