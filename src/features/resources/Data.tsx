import { Eye, EyeOff } from 'lucide-react';
import { memo, useMemo, useState } from 'react';
import { textToBase64 } from '../../core/base/base64.ts';
import { own } from '../../core/base/json.ts';
import { count } from '../../core/base/wording.ts';
import type { ConfigMap, Secret } from '../../core/schema/generated/types.ts';
import { decodeScalar } from '../../core/schema/scalars.ts';
import { LEFT_OUT } from '../../core/secrets/left-out.ts';
import type { FieldRef } from '../../forms/binding/field-ref.ts';
import { Field } from '../../forms/controls/Field.tsx';
import { TextField, type Notation, type TextFieldProps } from '../../forms/controls/fields.tsx';
import { Actions } from '../../forms/controls/layout.tsx';
import { MapEditor } from '../../forms/controls/MapEditor.tsx';
import type { PanelProps } from '../../forms/panel.ts';
import { useIsWritten, usePicked } from '../../forms/binding/use-field.ts';
import { textOf } from '../../forms/binding/values.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { decodeText } from './base64.ts';

const BASE64: Notation = {
  format: (value) => decodeText(textOf(value)) ?? '',
  parse: textToBase64,
};

const KEYS_BY_TYPE: Record<string, string[]> = {
  Opaque: [],
  'kubernetes.io/tls': ['tls.crt', 'tls.key', 'ca.crt'],
  'kubernetes.io/dockerconfigjson': ['.dockerconfigjson'],
  'kubernetes.io/basic-auth': ['username', 'password'],
  'kubernetes.io/ssh-auth': ['ssh-privatekey'],
};

interface ValueProps {
  at: FieldRef;
  concealed?: boolean;
}

/** A file gets a row of its own, and a single word stays beside its key. */
const Value = memo(function Value({
  at,
  concealed,
  ...rest
}: ValueProps & Partial<TextFieldProps>) {
  const format = rest.notation?.format ?? textOf;
  const isFile = usePicked(at, (value) => format(value).includes('\n'));
  // As `echo` without -n leaves it, where base64 and the dots both hide it.
  const endsInBreak = usePicked(at, (value) => /^[^\n]+\n$/.test(format(value)));
  return (
    <TextField
      at={at}
      label="Value"
      hideLabel
      keepEmpty
      lines
      code
      width={isFile ? 'full' : 'wide'}
      concealed={concealed}
      hint={endsInBreak && 'Ends in a line break.'}
      {...rest}
    />
  );
});

/** Text is shown decoded. Anything else is shown as written, and binary data cannot be typed over. */
const EncodedValue = memo(function EncodedValue({ at, concealed }: ValueProps) {
  const written = usePicked(at, textOf);
  const content = useMemo(() => {
    if (written === LEFT_OUT) return 'text';
    if (decodeScalar(written, 'bytes') === undefined) return 'invalid';
    return decodeText(written) === undefined ? 'binary' : 'text';
  }, [written]);
  // Invalid text that is being corrected must not turn into something else under the keyboard.
  const [asWritten, setAsWritten] = useState(false);
  if (content === 'invalid' && !asWritten) setAsWritten(true);
  if (asWritten || content === 'invalid')
    return <Value at={at} concealed={concealed} hint="As written, in base64." />;
  if (content === 'text') return <Value at={at} concealed={concealed} notation={BASE64} />;
  const size = count(atob(written).length, 'byte');
  return (
    <Value
      at={at}
      notation={BASE64}
      placeholder={`Binary, ${size}`}
      lockedBecause="Binary data is left as it is."
    />
  );
});

export function ConfigMapPanel({ object }: PanelProps) {
  const map = object.as<ConfigMap>();
  const hasBinary = useIsWritten(map.at('binaryData'));
  return (
    <>
      <MapEditor at={map.at('data')} label="Entries" noun="entry">
        {(value) => <Value at={value} />}
      </MapEditor>
      {hasBinary && (
        <MapEditor at={map.at('binaryData')} label="Binary entries" noun="binary entry">
          {(value) => <EncodedValue at={value} />}
        </MapEditor>
      )}
      <Field at={map.at('immutable')} placeholder="No" />
    </>
  );
}

export function SecretPanel({ object }: PanelProps) {
  const secret = object.as<Secret>();
  const [concealed, setConcealed] = useState(true);
  const keys = own(KEYS_BY_TYPE, usePicked(secret.at('type'), textOf));
  const hasPlain = useIsWritten(secret.at('stringData'));
  const hasEncoded = useIsWritten(secret.at('data'));
  return (
    <>
      <TextField at={secret.at('type')} width="wide" suggestions={Object.keys(KEYS_BY_TYPE)} />
      <Field at={secret.at('immutable')} placeholder="No" />
      <MapEditor
        at={secret.at('data')}
        label="Entries, saved as base64"
        noun="entry"
        keySuggestions={keys ?? []}
      >
        {(value) => <EncodedValue at={value} concealed={concealed} />}
      </MapEditor>
      {hasPlain && (
        <MapEditor
          at={secret.at('stringData')}
          label="Entries, saved as plain text"
          noun="text entry"
          keySuggestions={keys ?? []}
        >
          {(value) => <Value at={value} concealed={concealed} />}
        </MapEditor>
      )}
      {(hasEncoded || hasPlain) && (
        <Actions>
          <Button
            size="small"
            icon={concealed ? Eye : EyeOff}
            onClick={() => setConcealed(!concealed)}
          >
            {concealed ? 'Show values' : 'Hide values'}
          </Button>
        </Actions>
      )}
    </>
  );
}
