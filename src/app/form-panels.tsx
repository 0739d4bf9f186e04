import { FormPane } from '../features/form/FormPane.tsx';
import { identityPanel, metadataPanel } from '../features/form/Metadata.tsx';
import type { FormPanel } from '../forms/panel.ts';

/** In the order in which they show. Each says which objects it is for. "All fields" follows them. */
const FORM_PANELS: readonly FormPanel[] = [identityPanel, metadataPanel];

export default function Form() {
  return <FormPane panels={FORM_PANELS} />;
}
