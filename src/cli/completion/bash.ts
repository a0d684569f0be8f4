import { type CommandWords, type OptionWords, PROGRAM_NAMES, type ProgramWords, type Values } from './words.js';

const flagsOf = (options: OptionWords[]): string => options.flatMap(({ flags }) => flags).join(' ');

function offer(values: Values | undefined): string {
  if (values === 'path') return 'paths=1';
  return `words='${typeof values === 'object' ? values.join(' ') : ''}'`;
}

function commandCases({ name, options, operands }: CommandWords): string[] {
  return [
    ...options
      .filter(({ values }) => values)
      .map(({ flags, values }) => `${flags.map((flag) => `${name},${flag},*`).join(' | ')}) ${offer(values)} ;;`),
    `${name},*,-) words='${flagsOf(options)}' ;;`,
    `${name},*) ${offer(operands)} ;;`,
  ];
}

export function bashCompletion({ options, commands }: ProgramWords): string {
  return `# shellcheck shell=bash
_inquest() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD - 1]} command='' words='' paths='' reply
  ((COMP_CWORD > 1)) && command=\${COMP_WORDS[1]}
  # Bash splits --format=json into three words.
  if [[ $current == = ]]; then
    current=''
  elif [[ $previous == = ]]; then
    previous=\${COMP_WORDS[COMP_CWORD - 2]}
  fi
  case $command,$previous,\${current:0:1} in
    ,*,-) words='${flagsOf(options)}' ;;
    ,*) ${offer(commands.map(({ name }) => name))} ;;
    ${commands.flatMap(commandCases).join('\n    ')}
  esac
  COMPREPLY=()
  while IFS= read -r reply; do
    COMPREPLY+=("$reply")
  done < <(if [[ $paths ]]; then compgen -f -- "$current"; else compgen -W "$words" -- "$current"; fi)
  if [[ $paths ]]; then compopt -o filenames 2>/dev/null; fi
  return 0
}
complete -F _inquest ${PROGRAM_NAMES.join(' ')}
`;
}
