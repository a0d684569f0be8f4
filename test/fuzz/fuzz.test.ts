import { expect, test } from 'vitest';
import { TARGETS } from './targets.js';

test.each(Object.keys(TARGETS))('%s survives the first seeds of its fuzzer', async (name) => {
  const failures = [];
  for (let seed = 0; seed < 120; seed++)
    await Promise.resolve()
      .then(() => TARGETS[name](seed))
      .catch((error) => failures.push(`seed ${seed}: ${error.message}`));
  expect(failures).toEqual([]);
});
