import { useEffect, useState } from 'react';
import { builtInSchema, loadSchema } from '../../core/schema/built-in.ts';
import type { Schema } from '../../core/schema/table.ts';
import { notifyError } from '../../state/notices.ts';
import { useVersion } from '../../state/version.ts';

/** The built-in kinds of the chosen Kubernetes version; the default's until those have loaded. */
export function useSchema(): Schema {
  const version = useVersion();
  const [loaded, setLoaded] = useState<{ version: string; schema: Schema }>();
  useEffect(() => {
    loadSchema(version).then((schema) => setLoaded({ version, schema }), notifyError);
  }, [version]);
  return loaded?.version === version ? loaded.schema : builtInSchema;
}
