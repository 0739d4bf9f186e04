import type { Cause, Finding } from '../../base/finding.ts';
import { formatPath, type Path } from '../../base/path.ts';

/** One mistake: a finding, with the others that report it again. */
export interface Problem extends Finding {
  also?: Cause[];
}

export const causeOf = ({ field, reason }: Cause): Cause => ({ field, reason });

function absorb(problem: Problem, finding: Finding): void {
  (problem.also ??= []).push(causeOf(finding));
  problem.fixes ??= finding.fixes;
  if (finding.refusesPods) problem.refusesPods = true;
}

const tokenOf = ({ path, onKey, range }: Finding) =>
  `${formatPath(path)} ${onKey ?? false} ${range?.start}`;

/** Problems by each path that leads to them. The first at or under a path wins. */
function indexByAncestor(problems: Iterable<Problem>): Map<string, Problem> {
  const index = new Map<string, Problem>();
  for (const problem of problems) {
    for (let length = problem.path.length; length >= 0; length--) {
      const key = ancestorKey(problem, problem.path.slice(0, length));
      if (index.has(key)) break;
      index.set(key, problem);
    }
  }
  return index;
}

const ancestorKey = ({ source }: Finding, path: Path) => `${source} ${formatPath(path)}`;

/** The server often reports one mistake several times. People should see it once. */
export function toProblems(findings: readonly Finding[]): readonly Problem[] {
  if (findings.length < 2) return findings;
  const problems = new Map<string, Problem>();
  const add = (finding: Finding) => {
    const isOurs = finding.source === 'advice' || finding.source === 'unchecked';
    const key = `${finding.source} ${isOurs ? finding.reason : ''} ${tokenOf(finding)}`;
    const first = problems.get(key);
    if (!first) {
      problems.set(key, { ...finding });
      return;
    }
    absorb(first, finding);
    if (!finding.echoOf && !first.message.includes(finding.message))
      first.message += ` ${finding.message}`;
  };

  for (const finding of findings) if (!finding.echoOf) add(finding);
  const echoes = findings.filter((finding) => finding.echoOf);
  const origins = indexByAncestor(echoes.length > 0 ? problems.values() : []);
  for (const echo of echoes) {
    const origin = origins.get(ancestorKey(echo, echo.echoOf ?? []));
    if (origin) absorb(origin, echo);
    else add(echo);
  }
  // A warning about a token that is refused anyway is noise.
  return [...problems.values()].filter(
    (problem) => problem.source !== 'warning' || !problems.has(`error  ${tokenOf(problem)}`),
  );
}
