import { createHash } from 'node:crypto';
import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Log, Result } from 'sarif';
import { name, version } from '../../../package.json';
import { addTo, groupBy } from '../../core/base/collections.ts';
import type { Report } from '../report.ts';
import { LEVELS, ruleFor } from './sarif-rules.ts';

const uriOf = (file: string) =>
  isAbsolute(file) ? pathToFileURL(file).href : file.split('/').map(encodeURIComponent).join('/');

/** SARIF reads square brackets in a message as a link, and braces as a placeholder. */
const asMessage = (text: string) => text.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');

/** Names a finding by what it is about, so that it stays the same alert when lines move. */
function fingerprinter({ documents }: Report) {
  const seen = new Map<string, number>();
  return ({ file, document, reason, field }: Report['diagnostics'][number]) => {
    const object = documents[document];
    const about = JSON.stringify([
      file,
      object?.kind,
      object?.namespace,
      object?.name,
      reason,
      field,
    ]);
    addTo(seen, about, 1);
    return `${createHash('sha256').update(about).digest('hex').slice(0, 16)}:${seen.get(about)}`;
  };
}

export function asSarif(report: Report): string {
  const fingerprintOf = fingerprinter(report);
  const results = report.diagnostics.map((diagnostic): Result => {
    const { file, start, end, source, refusesPods, reason, field, message, template } = diagnostic;
    const region = {
      startLine: start.line,
      startColumn: start.column,
      endLine: end.line,
      endColumn: end.column,
    };
    return {
      ruleId: reason,
      level: LEVELS[refusesPods ? 'error' : source],
      message: { text: asMessage(template ? `${message} (from ${template})` : message) },
      locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region } }],
      // The only key that GitHub reads.
      partialFingerprints: { primaryLocationLineHash: fingerprintOf(diagnostic) },
      properties: { source, field },
    };
  });
  const rules = Array.from(
    groupBy(report.diagnostics, ({ reason }) => reason),
    ([reason, [first]]) => ruleFor(reason, first?.source ?? 'error'),
  );
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name, version, rules } }, columnKind: 'utf16CodeUnits', results }],
  };
  return JSON.stringify(log, undefined, 2);
}
