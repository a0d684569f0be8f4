import { CHECKS } from '../acceptance/checks.js';
import { RULES } from '../rules/catalogue.js';

/** Everything that `explain` knows. */
export const EXPLAINED: readonly { id: string; title: string }[] = [...RULES, ...CHECKS];
