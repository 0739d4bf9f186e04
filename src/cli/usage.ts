import { DEFAULT_VERSION, VERSIONS } from '../core/base/versions.ts';
import { PLUGINS } from '../core/plugins.ts';

const line = (flag: string, help: string) => `  --${flag.padEnd(22)}${help}\n`;

const PLUGIN_FLAGS = PLUGINS.flatMap(({ title, choice, gates }) => [
  choice &&
    line(
      `${choice.flag} VALUE`,
      `${choice.label}: ${Object.keys(choice.values).join(' or ').replace(' ', ' (default) ')}`,
    ),
  gates && line(`${gates.flag} NAME=…`, `Switch a feature gate of ${title}; repeatable`),
]);

export const USAGE = `Usage:
  manifest-designer [--port N]       Serve the designer to this machine only
  manifest-designer check PATH...    Check files, folders, a chart's .tgz, or - for standard input
  manifest-designer render FOLDER    Print what a kustomization or chart makes

Options of check:
  --kubernetes VERSION    ${VERSIONS[0]} to ${VERSIONS.at(-1)} (default: ${DEFAULT_VERSION})
  --gate NAME=true|false  Switch a feature gate; repeatable
  --pod-security LEVEL    privileged, baseline or restricted
${PLUGIN_FLAGS.join('')}  --service-range CIDR    The cluster's Service addresses; twice for dual stack
  --baseline PATH         Objects that already exist, to check updates; repeatable
  --update MODE           apply (default) or replace
  --silence RULE          Leave out advice, or RULE:Kind/name for one object; repeatable
  --hints                 Also list good-practice hints
  --format FORMAT         text (default), json or sarif

Options of check and render, for a chart in a folder or a .tgz:
  --values FILE           Its values, the weakest first; repeatable
  --release NAME          Its release (default: release-name)
  --namespace NAME        Its namespace (default: default)

Options of render:
  --api-versions LIST     APIs that a chart sees beside the version's own
  --kubernetes VERSION    The version that a chart sees
  --enable-helm           Render a kustomization's helmCharts that are on disk

render exits with 1, and prints nothing, if the target cannot be rendered whole.
check exits with 0 if all would deploy, 1 if an object or its pods would be refused, and 2 if it
could not run.`;
