import { useEffect, useState } from 'react';
import { DEFAULT_VERSION } from '../../core/base/versions.ts';
import { builtInSchema, loadSchema } from '../../core/schema/built-in.ts';
import type { Schema } from '../../core/schema/table.ts';
import { notifyError } from '../../state/notices.ts';
import { useWorkspace } from '../../state/store.ts';

/** The built-in kinds of the chosen Kubernetes version; the default's until those have loaded. */
export function useSchema(): Schema {
  const version = useWorkspace(({ workspace }) => workspace.settings.version ?? DEFAULT_VERSION);
  const [loaded, setLoaded] = useState<{ version: string; schema: Schema }>();
  useEffect(() => {
    loadSchema(version).then((schema) => setLoaded({ version, schema }), notifyError);
  }, [version]);
  return loaded?.version === version ? loaded.schema : builtInSchema;
}
