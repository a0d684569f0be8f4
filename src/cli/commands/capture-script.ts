import { captureScript } from '../../capture-script/capture-script.js';
import { print } from '../terminal.js';

export function run(): Promise<void> {
  return print(captureScript());
}
