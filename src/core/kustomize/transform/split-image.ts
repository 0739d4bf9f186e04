export interface ImageParts {
  name: string;
  tag: string;
  digest: string;
}

/** A colon before the first slash belongs to the registry's port. */
export function splitImage(image: string): ImageParts {
  const [, name = '', tag = '', digest = ''] =
    /^((?:[^/]+\/)?[^:@]*)(?::([^@]*))?(?:@(.*))?$/s.exec(image) ?? [];
  return { name, tag, digest };
}
