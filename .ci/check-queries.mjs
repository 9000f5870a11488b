// @ts-check
// Validates the GraphQL files named on the command line, as one document, against GitHub's schema.
import { readFileSync } from 'node:fs';
import { buildClientSchema, concatAST, Kind, NoDeprecatedCustomRule, parse, Source, specifiedRules, validate } from 'graphql';

/** @returns {import('graphql').GraphQLSchema} */
function publishedSchema() {
  const file = new URL('schema.json', import.meta.resolve('@octokit/graphql-schema'));
  const introspection = JSON.parse(readFileSync(file, 'utf8'));
  // The schema itself breaks a rule on deprecations, which is no fault of a query.
  return buildClientSchema(introspection.data ?? introspection, { assumeValid: true });
}

const document = concatAST(process.argv.slice(2).map((path) => parse(new Source(readFileSync(path, 'utf8'), path))));
const errors = validate(publishedSchema(), document, [...specifiedRules, NoDeprecatedCustomRule]);
for (const error of errors) console.error(`${error}\n`);

const queries = document.definitions.filter((definition) => definition.kind === Kind.OPERATION_DEFINITION).length;
console.log(`${queries} queries checked against GitHub's schema, ${errors.length} errors`);
process.exitCode = errors.length > 0 || queries === 0 ? 1 : 0;
