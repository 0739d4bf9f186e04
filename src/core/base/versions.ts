/** The Kubernetes versions that we answer for, oldest first. */
export const VERSIONS: readonly string[] = ['1.31', '1.32', '1.33', '1.34', '1.35', '1.36', '1.37'];

/** Also the newest that is checked against a real server. */
export const DEFAULT_VERSION = '1.34';

export const minorOf = (version: string) => Number(version.split('.')[1]);

/** Its fields and rules come from upstream's source, as no server of it could be asked. */
export const isFromSource = (version: string) => minorOf(version) > minorOf(DEFAULT_VERSION);

/** The version as verdicts name it. */
export const serverName = (version: string) =>
  `Kubernetes ${version}${isFromSource(version) ? ' (from source)' : ''}`;

/** Takes `1.34`, `v1.34` or `1.34.3`. */
export function supportedVersion(text: string = DEFAULT_VERSION): string {
  const version = /^v?(\d+\.\d+)(?:\.\d+\S*)?$/.exec(text)?.[1] ?? '';
  if (VERSIONS.includes(version)) return version;
  const range = `${VERSIONS[0]} to ${VERSIONS.at(-1)}`;
  throw new RangeError(`Kubernetes ${text} is not supported. Choose a version from ${range}.`);
}
