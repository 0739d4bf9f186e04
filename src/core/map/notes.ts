// What there is to say about a link: whether the findings call it broken, and what the policies answer.
import type { Finding } from '../base/finding.ts';
import { type Path, startsWith } from '../base/path.ts';
import { BROKEN_REFERENCE } from '../advice/rule.ts';
import { type Member, titleOf } from '../references/member.ts';
import type { ReferenceIndex } from '../references/reference-index.ts';
import { isPart } from '../references/reference.ts';
import type { ObjectId } from '../render/object.ts';
import type { Call } from '../traffic/calls.ts';
import { explainReach } from '../traffic/explain.ts';
import type { Reach } from '../traffic/reach.ts';
import { isAbsent, type Link } from './links.ts';

export type Remark = Pick<Finding, 'source' | 'reason' | 'path' | 'message' | 'hint'>;

/** A target, as the analyzer saw it. */
export interface Reviewed {
  index: ReferenceIndex;
  idOf: (member: Member) => ObjectId;
  findingsOf: (member: Member) => readonly Remark[];
}

export interface Place {
  id: ObjectId;
  path: Path;
  label: string;
}

export interface PolicyAnswer {
  outcome: Exclude<Reach['outcome'], 'open'>;
  explanation: string;
  /** The rules that allow the call, or those of the side that blocks it. */
  rules: Place[];
}

export interface Note {
  /** The field that makes the link, or the one that breaks it. */
  field: Place;
  /** Why it is broken. */
  fault?: string;
  policy?: PolicyAnswer;
}

/** The fields that ask the other end for a key or port. */
function partsAsked({ from, reference, call }: Link): Path[] {
  if (call) return call.lacksPort ? [(call.mention.portSetting ?? call.mention).path] : [];
  return from.references
    .filter((one) => isPart(one) && one.via?.some((via) => via === reference))
    .map(({ path }) => path);
}

/** The map judges nothing itself: a link is broken where a finding says so. */
function faultOf(link: Link, { findingsOf }: Reviewed): Remark | undefined {
  const findings = findingsOf(link.writtenIn).filter(
    ({ hint, source, reason }) => !hint && source !== 'unchecked' && reason !== 'BlockedByPolicy',
  );
  if (findings.length === 0) return undefined;
  const parts = partsAsked(link);
  return findings.find(({ path, reason }) =>
    startsWith(path, link.path) && (isAbsent(link.to) || reason === BROKEN_REFERENCE)
      ? true
      : parts.some((part) => startsWith(path, part)),
  );
}

const GRAVEST_FIRST = ['blocked', 'unknown', 'allowed'] as const;

export const gravestAnswer = <T>(all: readonly T[], outcomeOf: (one: T) => string | undefined) =>
  GRAVEST_FIRST.flatMap((outcome) => all.find((one) => outcomeOf(one) === outcome) ?? [])[0];

const MOST_POLICIES = 3;

function rulesBehind(reach: Reach, { idOf }: Reviewed): Place[] {
  return (['egress', 'ingress'] as const).flatMap((side) => {
    const { outcome, rule, isolatedBy } = reach[side];
    if (reach.outcome === 'blocked' && outcome !== 'blocked') return [];
    if (rule) {
      const label = `${rule.policy.name}, ${side} rule ${Number(rule.path.at(-1)) + 1}`;
      return { id: idOf(rule.policy), path: rule.path, label };
    }
    return isolatedBy
      .slice(0, MOST_POLICIES)
      .map((one) => ({ id: idOf(one), path: ['spec', side], label: `${one.name}, ${side}` }));
  });
}

function answerTo({ from, backends }: Call, reviewed: Reviewed, at?: Member) {
  const own = backends.filter(({ to }) => to === at);
  const backend = gravestAnswer(own[0] ? own : backends, ({ reach }) => reach.outcome);
  if (!backend || backend.reach.outcome === 'open') return undefined;
  return {
    outcome: backend.reach.outcome,
    explanation: explainReach(from, backend),
    rules: rulesBehind(backend.reach, reviewed),
  };
}

/** `at` chooses among the workloads behind a Service. Otherwise the gravest answer counts. */
export function noteOn(link: Link, reviewed: Reviewed, at?: Member): Note {
  const { writtenIn, call } = link;
  const fault = faultOf(link, reviewed);
  const path = fault?.path ?? link.path;
  return {
    field: { id: reviewed.idOf(writtenIn), path, label: titleOf(writtenIn) },
    fault: fault?.message,
    policy: call && answerTo(call, reviewed, at),
  };
}

/** A bare `name:number` that leads nowhere may be anything, unless a finding takes it for an address. */
export const isEvident = ({ call }: Link, { fault }: Note) =>
  !call || call.service !== undefined || call.mention.isCertain || fault !== undefined;
