a label value with a space:
  base: ConfigMap
  set: {metadata.labels.tier: front end}
  answer:
    errors:
      - metadata.labels Invalid
a label key with two slashes:
  base: ConfigMap
  set:
    metadata.labels[a/b/c]: x
  answer:
    errors:
      - metadata.labels Invalid
an owner without a uid:
  base: ConfigMap
  set:
    metadata.ownerReferences: [{apiVersion: v1, kind: Pod, name: web}]
  answer:
    errors:
      - metadata.ownerReferences.uid Invalid
an unknown field:
  base: ConfigMap
  set: {metadata.label: {}}
  answer:
    refusal: '400 ConfigMap in version "v1" cannot be handled as a ConfigMap: strict decoding error: unknown field "metadata.label"'
labels can change:
  base: ConfigMap
  previous: {metadata.labels.tier: front}
  set: {metadata.labels.tier: back}
  answer: {}
