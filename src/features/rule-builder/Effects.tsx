import { WEBHOOK_LABEL } from '../../core/base/well-known.ts';
import { count, someOf } from '../../core/base/wording.ts';
import { Actions, Group, Note } from '../../forms/controls/layout.tsx';
import { Section } from '../../forms/controls/Section.tsx';
import { transact } from '../../state/edit.ts';
import { reveal } from '../../state/reveal.ts';
import { changeSettings, useWorkspace } from '../../state/store.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { Hunk } from '../../ui/lists/Hunk.tsx';
import type { Effect, PolicyEffects, Sample } from '../../worker/policies.ts';
import styles from './Effects.module.css';

/** What is said of an object that an override rule, or an admission policy, lets through unchanged. */
const UNCHANGED = {
  rule: { summary: 'no change', note: 'The rule leaves it as it is.' },
  policy: { summary: 'passes', note: 'The policy admits it as it is.' },
};

type Noun = keyof typeof UNCHANGED;

function outcomeOf({ changes, findings }: Effect, noun: Noun): string {
  if (findings.some(({ source, reason }) => source === 'error' || reason === 'PodsRefused'))
    return 'refused';
  if (findings.some(({ source }) => source === 'unchecked')) return 'partly checked';
  if (changes.length > 0) return count(changes.length, 'change');
  return noun === 'policy' && findings.length > 0
    ? 'fails, but is admitted'
    : UNCHANGED[noun].summary;
}

function Match({ effect, isFirst, noun }: { effect: Effect; isFirst: boolean; noun: Noun }) {
  const { id, title, changes, findings } = effect;
  return (
    <Section title={title} summary={outcomeOf(effect, noun)} defaultOpen={isFirst}>
      <div className={styles.stack}>
        {findings.map(({ source, message }, index) => (
          <Callout key={index} tone={source}>
            {message}
          </Callout>
        ))}
        {changes.map((change, index) => (
          <div key={index}>
            <Note>{change.trail.slice(0, -1).join(' › ')}</Note>
            <Hunk change={change} title="Go to this object" onClick={() => reveal({ id })} />
          </div>
        ))}
        {changes.length + findings.length === 0 && <Note>{UNCHANGED[noun].note}</Note>}
      </div>
    </Section>
  );
}

/** The objects that a rule matches, each before and after it. */
export function Effects({
  sample,
  noun = 'rule',
}: {
  sample: Sample<Effect> | undefined;
  noun?: Noun;
}) {
  if (!sample) return null;
  const { listed, total } = sample;
  return (
    <Group label={total > 0 ? `Matches ${count(total, 'object')}` : 'Matches'}>
      {total === 0 && <Note>This {noun} reaches no object in the workspace.</Note>}
      {listed.map((effect, index) => (
        <Match key={index} effect={effect} isFirst={index === 0} noun={noun} />
      ))}
      {total > listed.length && <Note>And {count(total - listed.length, 'other object')}.</Note>}
    </Group>
  );
}

function Unseen({ listed, total }: PolicyEffects['unseen']) {
  const names = listed.map(({ title }) => title);
  const addLabels = () =>
    transact((transaction) => listed.forEach(({ id, intents }) => transaction.edit(id, intents)));
  return (
    <Callout tone="advice">
      <div className={styles.stack}>
        <span>
          The policy matches {someOf(names, total, 'other object')}, but its webhook, as shipped,
          sees only objects labelled{' '}
          <code>
            {WEBHOOK_LABEL.key}: {WEBHOOK_LABEL.value}
          </code>
          .
        </span>
        <Actions>
          <Button size="small" onClick={addLabels}>
            {total > listed.length ? `Label the first ${listed.length}` : 'Add the label'}
          </Button>
          <Button size="small" onClick={() => changeSettings({ policyScope: 'all' })}>
            My webhook sees every object
          </Button>
        </Actions>
      </div>
    </Callout>
  );
}

/** What keeps the policy as a whole from reaching objects. */
export function Reach({ effects, error }: { effects?: PolicyEffects; error?: string }) {
  const seesAll = useWorkspace((state) => state.workspace.settings.policyScope === 'all');
  if (error) return <Callout tone="error">The matches cannot be shown. {error}</Callout>;
  if (effects && !effects.rules)
    return <Note>The cluster would refuse this policy, so it changes nothing.</Note>;
  if (effects?.unseen.total) return <Unseen {...effects.unseen} />;
  if (!seesAll) return null;
  return (
    <Actions>
      <Note>Assuming that the webhook sees every object.</Note>
      <Button
        size="small"
        variant="ghost"
        onClick={() => changeSettings({ policyScope: undefined })}
      >
        Only labelled ones
      </Button>
    </Actions>
  );
}
