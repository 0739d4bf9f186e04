// The labels with which a Namespace asks for Pod Security.

/** From the most lenient to the strictest. */
export const LEVELS = ['privileged', 'baseline', 'restricted'] as const;
export type Level = (typeof LEVELS)[number];

export const labelFor = (mode: string) => `pod-security.kubernetes.io/${mode}`;

export const levelNamed = (name: string | undefined) => LEVELS.find((level) => level === name);

export const isPolicyVersion = (text: string) => /^(?:latest|v1\.(?:0|[1-9]\d*))$/.test(text);
