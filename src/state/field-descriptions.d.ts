/** Made during the build, by tools/schema/descriptions.ts. */
declare module 'virtual:field-descriptions' {
  const byTypeAndField: Record<string, Record<string, string>>;
  export default byTypeAndField;
}
