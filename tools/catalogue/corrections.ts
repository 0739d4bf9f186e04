// Where a package's types differ from the project's own definitions. `npm run check:catalogue` finds these.

/** By type: its notation. Go types that read their own JSON are not written as they are declared. */
export const WRITTEN_AS: Readonly<Record<string, string>> = {
  Amount: 'any',
  AnyString: 'any',
  IntOrString: 'intOrString',
  JSON: 'any',
  ParallelSteps: '[]WorkflowStep',
  Quantity: 'quantity',
  RawExtension: 'any',
  Time: 'string',
};

/**
 * By package or API group, and type: fields that are declared as required, but that a default fills in, or that
 * an earlier or later release does without.
 */
export const OPTIONAL: Readonly<Record<string, Readonly<Record<string, readonly string[]>>>> = {
  'argo-workflows': {
    Container: ['name'],
    CronWorkflowSpec: ['schedules'],
    ScriptTemplate: ['name'],
  },
  'external-secrets': {
    DopplerAuth: ['secretRef'],
    OnboardbaseProvider: ['apiHost', 'environment', 'project'],
    PasswordSpec: ['allowRepeat', 'length', 'noUpper'],
    PulumiProvider: ['accessToken'],
    VaultAppRole: ['path'],
    VaultJwtAuth: ['path'],
    VaultKubernetesAuth: ['mountPath'],
    VaultLdapAuth: ['path'],
    VaultUserPassAuth: ['path'],
    WebhookProvider: ['result'],
  },
  'flux-cd': {
    CustomHealthCheck: ['kind'],
    HelmChartTemplateVerification: ['provider'],
    OCIRepositoryVerification: ['provider'],
    ReceiverSpec: ['secretRef'],
    UpdateStrategy: ['strategy'],
  },
  'image.toolkit.fluxcd.io': { CrossNamespaceSourceReference: ['kind'] },
  'gateway-api': { GRPCRoute: ['spec'] },
  karpenter: { Budget: ['nodes'] },
  'prometheus-operator': { VictorOpsConfig: ['routingKey'] },
};
