export const PULL_POLICIES = ['Always', 'IfNotPresent', 'Never'];

const HOST_PART = '[a-zA-Z0-9](?:[-a-zA-Z0-9]*[a-zA-Z0-9])?';
const REGISTRY = new RegExp(`^(?:${HOST_PART}(?:\\.${HOST_PART})*|\\[[a-fA-F0-9:]+\\])(?::\\d+)?$`);
const REPOSITORY = /^[a-z0-9]+(?:(?:[._/]|__|-+)[a-z0-9]+)*$/;
const LATEST_TAG = /:latest(?:@sha(?:256:[a-f0-9]{64}|384:[a-f0-9]{96}|512:[a-f0-9]{128}))?$/;
const TAG = /:[^:/]*$/;
const IMAGE_ID = /^[a-f0-9]{64}$/;
const MAX_REPOSITORY_LENGTH = 255;

/** An image without its tag and digest. Matches ParseNormalizedNamed. */
function isImageName(name: string): boolean {
  const slash = name.indexOf('/');
  const first = name.slice(0, Math.max(slash, 0));
  const hasRegistry = (first === 'localhost' || /[.:A-Z]/.test(first)) && REGISTRY.test(first);
  const repository = hasRegistry ? name.slice(slash + 1) : name;
  const implied = slash < 0 ? 'library/'.length : 0;
  return implied + repository.length <= MAX_REPOSITORY_LENGTH && REPOSITORY.test(repository);
}

function isLatest(image: string): boolean {
  const tag = image.search(LATEST_TAG);
  if (tag >= 0) return isImageName(image.slice(0, tag));
  return !TAG.test(image) && !IMAGE_ID.test(image) && isImageName(image);
}

/** An image that the server cannot parse does not count as `latest`. */
export const defaultPullPolicy = (image = '') => (isLatest(image) ? 'Always' : 'IfNotPresent');
