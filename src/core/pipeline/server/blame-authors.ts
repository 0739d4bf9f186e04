import type { Author } from '../../base/author.ts';
import type { Finding } from '../../base/finding.ts';
import { deepEqual } from '../../base/json.ts';
import { blame } from '../../origins/blame.ts';
import { type Step, Tracer } from '../../origins/trace.ts';
import { aside, type Cluster } from './cluster.ts';
import { review, type Submission } from './review.ts';

/** Puts the findings about a mutated object on the manifest, by replaying the review with and without mutation. Only a mutated object with findings pays for it. */
export function blameAuthors(
  findings: Finding[],
  submission: Submission,
  cluster: Cluster,
): Finding[] {
  const plugins = cluster.plugins.map((plugin) => ({
    ...plugin,
    fillIn: undefined,
    mutate: undefined,
  }));
  const bare = { ...aside(cluster), plugins };
  const unmutated = review({ ...submission, step: undefined }, bare, true).findings;
  // Tracing is slow, and most findings are the manifest's own, in the very same places.
  const start = unmutated.findIndex((one) => deepEqual(one, findings[0]));
  if (start >= 0 && deepEqual(findings, unmutated.slice(start, start + findings.length)))
    return findings;

  const tracer = Tracer.of(submission.written);
  let lastAuthor: Author | undefined;
  let isPrepared = false;
  const step: Step = (origin, object) => {
    // Findings count a list's items as they stood before the server dropped any.
    if ((isPrepared ||= origin === 'server')) return;
    if (typeof origin === 'object' && origin.place) lastAuthor = origin;
    tracer.step(origin, object);
  };
  review({ ...submission, step }, aside(cluster), true);
  return blame(findings, unmutated, tracer.root, lastAuthor);
}
