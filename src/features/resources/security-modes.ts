const labelOf = (mode: string) => ['metadata', 'labels', `pod-security.kubernetes.io/${mode}`];

/** The Namespace labels that each hold a Pod Security level. */
export const SECURITY_MODES = [
  { path: labelOf('enforce'), label: 'Refuse pods below' },
  { path: labelOf('warn'), label: 'Warn below' },
  { path: labelOf('audit'), label: 'Log below' },
];
