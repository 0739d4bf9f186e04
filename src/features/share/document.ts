import { applySplices, type Range } from '../../core/base/text.ts';
import { count } from '../../core/base/wording.ts';
import { commentsIn } from '../../core/yaml/comments.ts';
import { parsePiece, type Root } from '../../core/yaml/parse/piece.ts';
import { orUnreadable } from '../../core/yaml/parse/reader.ts';
import { credentialsIn } from './credentials.ts';
import type { Omission } from './omission.ts';
import { redact } from './redact.ts';
import { mayBeSecret, mentionsSecretData, SecretSearch } from './secrets.ts';

export interface Cleaned {
  text: string;
  /** In words, what was taken out. */
  leftOut: string[];
}

const parse = (text: string) => orUnreadable(() => parsePiece(text));

const isUnderstood = ({ node, ignored }: Root) =>
  !ignored && (node.kind !== 'scalar' || node.value === null);

function withoutDocument(text: string): Cleaned {
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const separator = text.startsWith('---') ? `---${eol}` : '';
  return {
    text: `${separator}# Left out: this document could not be read, and may hold Secret values.${eol}`,
    leftOut: ['A document that cannot be read, and may hold a Secret'],
  };
}

/** People share broken YAML to ask what is wrong with it, so only its credentials go. */
function redacting({ text, leftOut }: Cleaned): Cleaned {
  const redacted = redact(text);
  if (redacted === text) return { text, leftOut };
  return { text: redacted, leftOut: [...leftOut, 'Credentials in a document that cannot be read'] };
}

function withoutComments(comments: readonly Range[], why: string): Omission[] {
  if (comments.length === 0) return [];
  const splices = comments.map((comment) => ({ ...comment, text: '#' }));
  return [{ what: `${count(comments.length, 'comment')} ${why}`, splices }];
}

/** People note the plain password beside the encoded one, and comment out old ones. */
function privateComments(text: string, roots: readonly Root[], hasSecret: boolean): Omission[] {
  const nodes = roots.map(({ node }) => node);
  const comments = commentsIn(text, nodes);
  const lines = comments.map(({ start, end }) => text.slice(start, end));
  const commented = lines.join('\n');
  if (hasSecret || mentionsSecretData(commented)) {
    return withoutComments(comments, 'in or about a Secret');
  }
  const redacted = redact(commented).split('\n');
  const telling = comments.filter((_comment, index) => redacted[index] !== lines[index]);
  return withoutComments(telling, 'with a credential');
}

function omitting(omissions: readonly Omission[], { text, leftOut }: Cleaned): Cleaned {
  const splices = omissions.flatMap((omission) => omission.splices);
  return {
    text: applySplices(text, splices),
    leftOut: [...new Set([...leftOut, ...omissions.map(({ what }) => what)])],
  };
}

function cleanRoots(text: string, roots: readonly Root[]): Cleaned {
  const { omissions, hasSecret } = new SecretSearch(roots, text);
  const comments = privateComments(text, roots, hasSecret);
  const secretless = omitting([...omissions, ...comments], { text, leftOut: [] });
  const rest = secretless.text === text ? roots : parse(secretless.text);
  if (!rest) return withoutDocument(text);

  const credentials = rest.flatMap(({ node }) => credentialsIn(node, secretless.text));
  const cleaned = omitting(credentials, secretless);
  return credentials.length === 0 || parse(cleaned.text) ? cleaned : withoutDocument(text);
}

/** One piece from `splitDocuments`, without Secret values and credentials, and all else as it was. */
export function cleanDocument(text: string): Cleaned {
  const roots = parse(text);
  if (roots?.every(isUnderstood)) return cleanRoots(text, roots);
  if (mayBeSecret(text)) return withoutDocument(text);
  return redacting(roots ? cleanRoots(text, roots) : { text, leftOut: [] });
}
