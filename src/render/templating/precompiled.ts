/** The build puts the compiled built-in templates here, which spares each run a fifth of a second. Others are compiled when met. */
export const PRECOMPILED: Record<string, TemplateSpecification> = {};
