import { isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Log, Result } from 'sarif';
import { name, version } from '../../../package.json';
import type { Source } from '../../core/base/finding.ts';
import type { Report } from '../report.ts';

const LEVELS: Record<Source, Result.level> = {
  error: 'error',
  warning: 'warning',
  advice: 'note',
  unchecked: 'note',
};

const uriOf = (file: string) =>
  isAbsolute(file) ? pathToFileURL(file).href : file.split('/').map(encodeURIComponent).join('/');

export function asSarif({ diagnostics }: Report): string {
  const results = diagnostics.map(
    ({ file, start, end, source, reason, field, message }): Result => {
      const region = {
        startLine: start.line,
        startColumn: start.column,
        endLine: end.line,
        endColumn: end.column,
      };
      return {
        ruleId: reason,
        level: LEVELS[source],
        // SARIF reads square brackets in a message as a link.
        message: { text: message.replace(/[[\]]/g, '\\$&') },
        locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region } }],
        properties: { source, field },
      };
    },
  );
  const rules = [...new Set(diagnostics.map(({ reason }) => reason))].map((id) => ({ id }));
  const log: Log = {
    version: '2.1.0',
    runs: [{ tool: { driver: { name, version, rules } }, columnKind: 'utf16CodeUnits', results }],
  };
  return JSON.stringify(log, undefined, 2);
}
