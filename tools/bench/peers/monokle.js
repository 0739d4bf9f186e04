import fs from 'node:fs';
import {
  DefaultPluginLoader,
  MonokleValidator,
  ResourceParser,
  SchemaLoader,
} from '@monokle/validation';

const { definitions } = JSON.parse(
  fs.readFileSync(new URL('generated/schema.json', import.meta.url)),
);

/** Monokle's own loader downloads its schemas. */
class LocalSchemas extends SchemaLoader {
  async getFullSchema() {
    return { schema: { definitions }, url: 'schema.json' };
  }
  async getResourceSchema() {}
}

const parser = new ResourceParser();
const validator = new MonokleValidator({
  loader: new DefaultPluginLoader(),
  parser,
  schemaLoader: new LocalSchemas(),
});
await validator.preload({ plugins: { 'kubernetes-schema': true } });

export async function check(text) {
  parser.clear();
  const resources = text.split(/^---\n/m).map((piece, index) => {
    const resource = {
      id: `${index}`,
      fileId: 'a',
      filePath: 'a.yaml',
      fileOffset: 0,
      text: piece,
    };
    const content = parser.parse(resource).parsedDoc.toJS();
    const { apiVersion, kind, metadata } = content;
    return { ...resource, content, apiVersion, kind, name: metadata.name };
  });
  return (await validator.validate({ resources })).runs[0].results.length;
}
