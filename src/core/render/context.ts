import { supportedVersion } from '../base/versions.ts';
import type { RenderContext } from './renderer.ts';

/** The same for all who render a target, so that they agree and share its build. */
export const contextOf = ({ version, apiVersions }: Partial<RenderContext>): RenderContext => ({
  version: supportedVersion(version),
  apiVersions,
});
