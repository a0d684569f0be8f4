import { type CommandWords, type OptionWords, PROGRAM_NAMES, type ProgramWords, type Values } from './words.js';

const quote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

function action(values: Values): string {
  if (typeof values === 'object') return `value:(${values.join(' ')})`;
  return values === 'path' ? 'path:_files' : 'value: ';
}

function optionSpecs({ flags, description, values }: OptionWords): string[] {
  const help = `[${description.replace(/[[\]:\\]/g, '\\$&')}]`;
  return flags.map((flag) =>
    quote(values ? `*${flag}${flag.startsWith('--') ? '=' : '+'}${help}:${action(values)}` : flag + help),
  );
}

function commandCase({ name, options, operands }: CommandWords): string {
  const operand = operands ? [quote(`${operands === 'path' ? '*' : '1'}:${action(operands)}`)] : [];
  return `${name})\n      ${['_arguments', ...options.flatMap(optionSpecs), ...operand].join(' \\\n        ')} ;;`;
}

export function zshCompletion({ options, commands }: ProgramWords): string {
  return `#compdef ${PROGRAM_NAMES.join(' ')}
_inquest() {
  if (( CURRENT == 2 )); then
    local -a commands=(
      ${commands.map(({ name, description }) => quote(`${name}:${description}`)).join('\n      ')}
    )
    _arguments ${options.flatMap(optionSpecs).join(' ')} '1:command:{_describe command commands}'
    return
  fi
  shift words
  (( CURRENT-- ))
  case $words[1] in
    ${commands.map(commandCase).join('\n    ')}
  esac
}

# Loaded from fpath, this file is the function's first call; sourced, it must register itself.
if [[ $funcstack[1] == _inquest ]]; then
  _inquest "$@"
else
  compdef _inquest ${PROGRAM_NAMES.join(' ')}
fi
`;
}
