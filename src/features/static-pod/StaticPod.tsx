import { useMemo } from 'react';
import { HASH_ANNOTATION } from '../../core/admission/static-pods/changes.ts';
import type { NodeInputs } from '../../core/admission/static-pods/node.ts';
import { MIRROR_ANNOTATION } from '../../core/base/well-known.ts';
import { count, listOf } from '../../core/base/wording.ts';
import type { ObjectId } from '../../core/render/object.ts';
import { useQuery } from '../../state/query.ts';
import { reveal } from '../../state/reveal.ts';
import { useSelectedId } from '../../state/store.ts';
import { Badge } from '../../ui/feedback/Badge.tsx';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { SourceIcon } from '../../ui/feedback/SourceIcon.tsx';
import type { QueryOutput } from '../../worker/queries.ts';
import { nodeOf, useInputs } from './inputs.ts';
import { NodeFields } from './NodeFields.tsx';
import styles from './StaticPod.module.css';

type View = QueryOutput<'staticPod'>;

const MOST_FINDINGS = 100;
const MOST_NAMES = 3;

export default function StaticPod() {
  const selection = useSelectedId();
  return (
    <section aria-label="Static pod" className={styles.preview}>
      <NodeFields />
      {selection && <Preview object={selection} />}
    </section>
  );
}

function sentenceFor({ outcome, names }: View): string {
  if (outcome === 'unread') return 'The node would not read this manifest.';
  if (outcome === 'not-a-pod') return 'Not a Pod: the node would skip this manifest.';
  const pods = names.length > MOST_NAMES ? count(names.length, 'pod') : listOf(names, 'and');
  if (outcome === 'invalid') return `The node would refuse ${pods || 'this Pod'}.`;
  return `The node would run ${pods || 'no pods'}.`;
}

function Preview({ object }: { object: ObjectId }) {
  const inputs = useInputs();
  const request = useMemo(() => ({ id: object, node: nodeOf(inputs) }), [object, inputs]);
  const { data, error } = useQuery('staticPod', request);
  if (error) return <Callout tone="unchecked">{error}</Callout>;
  if (!data || data.id !== object) return null;
  const isUnchecked = data.findings.some(({ source }) => source === 'unchecked');
  return (
    <>
      <Callout tone={data.outcome !== 'accepted' ? 'error' : isUnchecked ? 'unchecked' : 'success'}>
        <output aria-label="On the node">{sentenceFor(data)}</output>
      </Callout>
      {data.findings.length > 0 && <Findings findings={data.findings} />}
      {data.pod && <Changes pod={data.pod} node={request.node} />}
    </>
  );
}

function Findings({ findings }: Pick<View, 'findings'>) {
  return (
    <ul className={styles.findings}>
      {findings.slice(0, MOST_FINDINGS).map(({ source, message, field, place }, index) => (
        <li key={index}>
          <button type="button" onClick={() => reveal({ ...place, focus: 'editor' })}>
            <SourceIcon source={source} />
            <span>
              {message} <code>{field}</code>
            </span>
          </button>
        </li>
      ))}
      {findings.length > MOST_FINDINGS && <li>And {findings.length - MOST_FINDINGS} more.</li>}
    </ul>
  );
}

function Changes({ pod, node }: { pod: NonNullable<View['pod']>; node: NodeInputs }) {
  return (
    <>
      <dl className={styles.changes}>
        <dt>UID</dt>
        <dd>
          <code>{pod.uid}</code> <Badge>{pod.isUidGiven ? 'as written' : 'illustrative'}</Badge>
          {!pod.isUidGiven && (
            <small>A real node’s differs, but changes whenever this one does.</small>
          )}
        </dd>
        <dt>Annotation</dt>
        <dd>
          <code>{HASH_ANNOTATION}</code> holds the UID
        </dd>
        <dt>Node</dt>
        <dd>
          <code>{node.nodeName}</code>
        </dd>
        <dt>Toleration</dt>
        <dd>
          {node.source.type === 'file'
            ? 'Every NoExecute taint, with no time limit'
            : 'None is added to a pod from a URL'}
        </dd>
        <dt>Phase</dt>
        <dd>Pending</dd>
      </dl>
      <details className={styles.yaml}>
        <summary>The pod on the node</summary>
        <pre>{pod.text}</pre>
      </details>
      <details className={styles.yaml}>
        <summary>Its mirror pod in the API server</summary>
        <p>
          It gets a UID of its own, the Node as its owner, and <code>{MIRROR_ANNOTATION}</code>.
        </p>
        <pre>{pod.mirrorText}</pre>
      </details>
    </>
  );
}
