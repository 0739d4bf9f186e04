import fs from 'node:fs';
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const { getLanguageService, TextDocument } = require('yaml-language-server');
const {
  checkSchemaURI,
} = require('yaml-language-server/out/server/src/languageservice/utils/schemaUrls');

const schema = fs.readFileSync(new URL('generated/schema.json', import.meta.url), 'utf8');
const telemetry = { send() {}, sendError() {} };
// Its fast look-up by kind needs the schema under its usual name. The text comes from disk.
const uri = checkSchemaURI([], undefined, 'kubernetes', telemetry);

const service = getLanguageService({
  schemaRequestService: async () => schema,
  workspaceContext: { resolveRelativePath: (relative, base) => new URL(relative, base).href },
  yamlSettings: { kubernetesCRDStoreEnabled: true },
  telemetry,
});
service.configure({
  validate: true,
  isKubernetes: true,
  schemas: [{ uri, fileMatch: ['*.yaml'] }],
});

let version = 0;

export async function check(text) {
  const document = TextDocument.create('file:///a.yaml', 'yaml', ++version, text);
  return (await service.doValidation(document, true)).length;
}
