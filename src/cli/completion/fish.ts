import { type CommandWords, type OptionWords, PROGRAM_NAMES, type ProgramWords, type Values } from './words.js';

const quote = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;

function offer(values: Values): string {
  if (typeof values === 'object') return `-f -a ${quote(values.join(' '))}`;
  return values === 'path' ? '-F' : '-f';
}

function optionRule({ flags, description, values }: OptionWords): string {
  const names = flags.map((flag) => flag.replace(/^--?/, (dashes) => (dashes === '--' ? '-l ' : '-s ')));
  return [...names, ...(values ? ['-r', offer(values)] : []), '-d', quote(description)].join(' ');
}

function commandRules({ name, description, options, operands }: CommandWords): string[] {
  const inside = [...options.map(optionRule), ...(operands ? [offer(operands)] : [])];
  return [
    `-n __fish_use_subcommand -a ${name} -d ${quote(description)}`,
    ...inside.map((rule) => `-n '__inquest_runs ${name}' ${rule}`),
  ];
}

export function fishCompletion({ options, commands }: ProgramWords): string {
  const rules = [
    '-f',
    ...options.map((option) => `-n __fish_use_subcommand ${optionRule(option)}`),
    ...commands.flatMap(commandRules),
  ];
  return `function __inquest_runs
    set -l words (commandline -opc)
    test "$words[2]" = $argv[1]
end

for program in ${PROGRAM_NAMES.join(' ')}
${rules.map((rule) => `    complete -c $program ${rule}`).join('\n')}
end
`;
}
