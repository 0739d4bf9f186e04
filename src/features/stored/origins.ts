import { CirclePlus, History, PackagePlus, Repeat2, ScrollText, Server, Type } from 'lucide-react';
import { samePath } from '../../core/base/path.ts';
import { quoted } from '../../core/base/wording.ts';
import type { Span } from '../../core/origins/listing.ts';
import type { Dropped, Origin } from '../../core/origins/trace.ts';
import { PLUGINS } from '../../core/plugins.ts';
import type { Look } from '../../ui/lists/Listing.tsx';

const SERVERS: Record<Origin & string, Look> = {
  written: { label: 'Your text', meaning: 'Stored as you wrote it', icon: Type },
  default: {
    label: 'Default',
    meaning: 'Filled in because you left it out',
    icon: CirclePlus,
    tone: 'unchecked',
  },
  canonical: {
    label: 'Rewritten',
    meaning: 'The same value, in the form that the server keeps',
    icon: Repeat2,
    tone: 'warning',
  },
  server: {
    label: 'Server',
    meaning: 'Set by the server or by kubectl',
    icon: Server,
    tone: 'advice',
  },
  baseline: {
    label: 'Baseline',
    meaning: 'Carried over from the object that this one updates',
    icon: History,
    tone: 'success',
  },
};

const MEANINGS = new Map([
  ['admission', 'Added by the server’s default admission'],
  ['admissionPolicy', 'Written by a mutating admission policy'],
  ['controller', 'Added by the controller that creates the pod'],
  ...PLUGINS.flatMap(({ authors }) => Object.entries(authors)),
]);

/** Each origin has its own sign and name, so colour is never the only signal. */
export function lookOf({ origin }: Span): Look {
  if (typeof origin === 'string') return SERVERS[origin];
  const { type, label, place } = origin;
  return {
    label,
    meaning: MEANINGS.get(type) ?? label,
    icon: place ? ScrollText : PackagePlus,
    tone: 'accent',
  };
}

export function noteOn(span: Span): string {
  const { label } = lookOf(span);
  return span.was === undefined ? label : `${label}, was ${quoted(String(span.was))}`;
}

export function whyDropped({ origin, path }: Dropped): string {
  if (typeof origin !== 'string') return `removed by ${origin.label}`;
  if (samePath(path, ['stringData'])) return 'a Secret keeps it in data, as base64';
  if (origin === 'canonical') return 'unknown, or the same as leaving it out';
  return origin === 'baseline' ? 'removed by the update' : 'not kept by the server';
}
