import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';

const text = readFileSync(new URL('../../schema/report.schema.json', import.meta.url), 'utf8');

function checker(schema: object): (report: unknown) => string[] {
  const validate = new Ajv({ allErrors: true, allowUnionTypes: true }).compile(schema);
  return (report) => {
    validate(JSON.parse(JSON.stringify(report)));
    return (validate.errors ?? []).map(({ instancePath, message, params }) =>
      `${instancePath} ${message} ${params.additionalProperty ?? ''}`.trim(),
    );
  };
}

/** By the schema as it ships, which is open to added fields. */
export const schemaErrors = checker(JSON.parse(text));

/** By a closed copy, in which a field that the schema does not describe is an error too. */
export const closedSchemaErrors = checker(
  JSON.parse(text, (_, value) => (value?.properties ? { ...value, additionalProperties: false } : value)),
);
