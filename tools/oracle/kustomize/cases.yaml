# What the seeded overlays do not reach. Each case is a set of files, of which top/ is built.
how YAML is read:
  top/kustomization.yaml: 'resources: [a.yaml]'
  top/a.yaml: |
    kind: Widget
    metadata:
      name: a
      annotations: {a: 1.10, b: true, c: null, d: 2024-01-05, d: again}
    spec:
      words: [yes, no, on, y, True, 010, 1_000, 1e3, 2024-01-05]
      time: 2024-01-05T10:00:00.50+02:00
      times:
        - 2024-01-05 10:00:00.50
        - 2024-1-5  1:2:3
        - 2024-01-05T10:00:00,5Z
        - 2024-01-05T10:00:00
        - 2024-01-05 10:00:00Z
        - 2024-01-05T10:00:00+25:00
        - 2023-02-29
      on: push
      merged: {a: own, <<: {a: other, b: other}}
      blank: {a: }
      folded: >
        first
          indented
        last
a key that is a number:
  top/kustomization.yaml: 'resources: [a.yaml]'
  top/a.yaml: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {9000: web}}'
a generated key that is a number:
  top/kustomization.yaml: 'configMapGenerator: [{name: a, literals: [9000=web]}]'
a label whose key is a number:
  top/kustomization.yaml: '{configMapGenerator: [{name: a}], commonLabels: {"1": a}}'
a repeated key:
  top/kustomization.yaml: 'resources: [a.yaml]'
  top/a.yaml: '{kind: Widget, metadata: {name: a}, spec: {a: 1, a: 2}}'
lists, JSON and a byte-order mark:
  top/kustomization.yaml: "\uFEFFresources: [a.yaml, b.json]\r\nsortOptions: {order: fifo}"
  top/a.yaml: |
    kind: WidgetList
    items: [{kind: Widget, metadata: {name: listed}}]
    ---
    # Nothing
    ---
    {kind: Widget, metadata: {name: after}}
  top/b.json: '{"kind": "List", "items": [{"kind": "Widget", "metadata": {"name": "json"}}]}'
old fields, in any case:
  base/Kustomization: 'configMapGenerator: [{name: a, env: a.env}]'
  base/a.env: "\uFEFFA=1\r\n=skipped\r\nB"
  top/kustomization.yml: '{Bases: [../base], nameprefix: p-, imageTags: [{name: a, newTag: b}]}'
an unknown field: { top/kustomization.yaml: 'resource: []' }
a tag that is a number: { top/kustomization.yaml: 'images: [{name: a, newTag: 1.2}]' }
an empty kustomization: { top/kustomization.yaml: 'kind: Kustomization' }
no resources: { top/kustomization.yaml: 'resources: []' }
two kustomizations: { top/kustomization.yaml: 'resources: []', top/kustomization.yml: 'resources: []' }
a file outside the folder:
  a.yaml: '{kind: Widget, metadata: {name: a}}'
  top/kustomization.yaml: 'resources: [../a.yaml]'
a loop:
  base/kustomization.yaml: 'resources: [../top]'
  top/kustomization.yaml: 'resources: [../base]'
a component under resources:
  part/kustomization.yaml: '{kind: Component, namePrefix: a}'
  top/kustomization.yaml: 'resources: [../part]'
a JSON patch that is not strict:
  top/kustomization.yaml: |
    configMapGenerator: [{name: a}]
    patches: [{target: {name: a}, patch: '[{op: add, path: /data, value: {}}]'}]
a patch that deletes, and local configuration:
  top/kustomization.yaml: |
    resources: [a.yaml]
    patches:
      - patch: '{$patch: delete, kind: Widget, metadata: {name: a}}'
      - {target: {name: c}, options: {allowKindChange: true}, patch: '{apiVersion: v1, kind: Gadget, metadata: {name: any}}'}
  top/a.yaml: |
    kind: Widget
    metadata: {name: a}
    ---
    kind: Widget
    metadata: {name: b, annotations: {config.kubernetes.io/local-config: "true"}}
    ---
    apiVersion: v1
    kind: Widget
    metadata: {name: c, annotations: {config.kubernetes.io/local-config: "false", config.kubernetes.io/index: "1"}}
a schema of its own:
  top/kustomization.yaml: |
    resources: [a.yaml]
    namespace: shop
    openapi: {path: schema.yaml}
    patches: [{patch: '{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, parts: [{id: b, size: 2}]}'}]
  top/a.yaml: '{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, parts: [{id: a}, {id: b, colour: red}]}'
  top/schema.yaml: |
    paths:
      /widgets: {get: {x-kubernetes-group-version-kind: {group: example.com, version: v1, kind: Widget}}}
    definitions:
      Widget:
        x-kubernetes-group-version-kind: [{group: example.com, version: v1, kind: Widget}]
        properties:
          parts: {type: array, items: {type: object}, x-kubernetes-patch-strategy: merge, x-kubernetes-patch-merge-key: id}
references from crds:
  top/kustomization.yaml: '{resources: [a.yaml], crds: [types.yaml], secretGenerator: [{name: key}]}'
  top/a.yaml: '{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {secret: {name: key}}}'
  top/types.yaml: |
    example.Widget: {Schema: {properties: {apiVersion: {}, kind: {}, metadata: {}, spec: {$ref: example.Spec}}}}
    example.Spec:
      Schema:
        properties:
          secret: {x-kubernetes-object-ref-api-version: v1, x-kubernetes-object-ref-kind: Secret}
built-in generators, from a folder:
  more/kustomization.yaml: 'resources: [a.yaml]'
  more/a.yaml: |
    apiVersion: builtin
    kind: SecretGenerator
    metadata: {name: key, namespace: shop}
    literals: [a=b]
    ---
    apiVersion: builtin
    kind: IAMPolicyGenerator
    metadata: {name: account}
    cloud: gke
    kubernetesService: {name: web}
    serviceAccount: {name: web, projectId: shop}
  top/kustomization.yaml: '{generators: [../more], buildMetadata: [originAnnotations]}'
an order of its own:
  top/kustomization.yaml: |
    configMapGenerator: [{name: b}, {name: a}]
    secretGenerator: [{name: a}]
    sortOptions: {order: legacy, legacySortOptions: {orderFirst: [Secret]}}
replacements from a file:
  top/kustomization.yaml: |
    configMapGenerator: [{name: a, literals: [url=http://old/path], files: [config]}]
    replacements: [{path: r.yaml}]
  top/config: "{\n  \"b\": {\"to\": \"<old>\"},\n  \"a\": [1]\n}"
  top/r.yaml: |
    - sourceValue: new
      targets:
        - {select: {name: a}, fieldPaths: [data.url], options: {delimiter: /, index: 2}}
        - {select: {name: a}, fieldPaths: [data.config.b.to]}
