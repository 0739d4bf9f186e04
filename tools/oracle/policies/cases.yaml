a missing field denies:
  - {validations: [{expression: object.spec.volumes.size() == 0}]}
a failure that is ignored:
  - {validations: [{expression: object.spec.volumes.size() == 0}], failurePolicy: Ignore}
a failure only warns under Warn:
  - {validations: [{expression: object.spec.volumes.size() == 0}], binding: {validationActions: [Warn]}}
each warning is sent once:
  - {validations: [{expression: 1 > 2}, {expression: 1 > 2}, {expression: 2 > 3}], binding: {validationActions: [Warn]}}
an audit changes nothing:
  - {validations: [{expression: 1 > 2}], binding: {validationActions: [Audit]}}
null and scalars have no parts:
  - {validations: [{expression: '!has(oldObject.spec)'}, {expression: '!oldObject.?spec.hasValue()'}, {expression: '!has(object.kind.x)'}, {expression: 'object.?kind.x.orValue(1) == 1'}]}
the request:
  - {validations: [{expression: request.name == 'web' && request.resource.resource == 'pods' && request.kind.group == ''}, {expression: '!has(request.subResource) && request.namespace == object.metadata.namespace'}]}
the object is prepared:
  - {validations: [{expression: object.status.phase == 'Pending' && object.metadata.generation == 1}, {expression: '!has(object.spec.hostNetwork) && has(object.spec.containers[0].resources)'}]}
the namespace:
  - {validations: [{expression: namespaceObject.metadata.labels.stage == 'live' && namespaceObject.status.phase == 'Active'}]}
a condition has no namespace:
  - {validations: [{expression: 1 > 2}], matchConditions: [{name: a, expression: namespaceObject == null}]}
a false condition outweighs a failing one:
  - {validations: [{expression: 1 > 2}], matchConditions: [{name: a, expression: object.spec.volumes.size() == 0}, {name: b, expression: 1 > 2}]}
a failing condition denies:
  - {validations: [{expression: 'true'}], matchConditions: [{name: a, expression: object.spec.volumes.size() == 0}]}
a failing condition warns:
  - {validations: [{expression: 'true'}], matchConditions: [{name: a, expression: object.spec.volumes.size() == 0}], binding: {validationActions: [Warn]}}
a condition has no variables:
  - {validations: [{expression: 'true'}], variables: [{name: a, expression: 'true'}], matchConditions: [{name: a, expression: variables.a}]}
a variable that is not read cannot fail:
  - {validations: [{expression: variables.b == 3}], variables: [{name: bad, expression: object.spec.volumes.size() == 0}, {name: a, expression: '1'}, {name: b, expression: variables.a + 2}]}
variables have types and an order:
  - {validations: [{expression: variables.a == 'x'}, {expression: variables.c}], variables: [{name: b, expression: variables.a}, {name: a, expression: '1'}, {name: c, expression: object.spec}, {name: no-name, expression: '1'}, {name: namespace, expression: '1'}]}
a failing audit annotation denies:
  - {validations: [{expression: 'true'}], auditAnnotations: [{key: a, valueExpression: string(object.nothing)}], binding: {validationActions: [Audit]}}
what is not declared:
  - {validations: [{expression: params.a == 1}, {expression: request.nothing == 1}, {expression: namespaceObject.data == 1}, {expression: 'Object{} == 1'}, {expression: jsonpatch.escapeKey('a') == 'a'}, {expression: object.spec.hostNetwork}]}
messages and reasons:
  - {validations: [{expression: 'true', message: 'a

        b'}, {expression: 'true', message: ' ', messageExpression: ' '}, {expression: 'true', messageExpression: object.kind}, {expression: 'true', reason: Unauthorized}, {expression: 'true &&

        true', reason: Forbidden}]}
parameters by name:
  - {validations: [{expression: object.spec.containers.size() <= int(params.data.most)}], paramKind: {apiVersion: v1, kind: ConfigMap}, binding: {paramRef: {name: loose, parameterNotFoundAction: Deny}}}
every parameter that is selected:
  - {validations: [{expression: object.spec.containers.size() <= int(params.data.most)}], paramKind: {apiVersion: v1, kind: ConfigMap}, binding: {paramRef: {selector: {matchLabels: {team: shop}}, parameterNotFoundAction: Deny}}}
a binding without parameters:
  - {validations: [{expression: params == null}], paramKind: {apiVersion: v1, kind: ConfigMap}}
a namespace for parameters that have none:
  - {validations: [{expression: 'true'}], paramKind: {apiVersion: v1, kind: Node}, binding: {validationActions: [Warn], paramRef: {name: a, namespace: a, parameterNotFoundAction: Allow}}}
a name and a selector:
  - {validations: [{expression: 'true'}], paramKind: {apiVersion: A/1, kind: a b}, binding: {paramRef: {name: a/b, selector: {}}}}
an excluded name:
  - {validations: [{expression: 1 > 2}], binding: {matchResources: {excludeResourceRules: [{apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], resources: ['*'], resourceNames: [web]}]}}}
another scope:
  - {validations: [{expression: 1 > 2}], binding: {matchResources: {resourceRules: [{apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], resources: ['*'], scope: Cluster}]}}}
a subresource:
  - {validations: [{expression: 1 > 2}], binding: {matchResources: {resourceRules: [{apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], resources: [pods/status]}]}}}
every subresource, and the resource:
  - {validations: [{expression: 1 > 2}], binding: {matchResources: {resourceRules: [{apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], resources: [pods/*]}]}}}
other labels:
  - {validations: [{expression: 1 > 2}], binding: {matchResources: {objectSelector: {matchLabels: {team: ops}}}}}
a new container is defaulted:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{containers: [Object.spec.containers{name: ''new'', image: ''new:1''}]}}'}}]}
merged items take the order of the patch:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{containers: [Object.spec.containers{name: ''proxy''}, Object.spec.containers{name: ''new'', image: ''n''}, Object.spec.containers{name: ''app''}]}}'}}]}
a new item before one that is there:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{containers: [Object.spec.containers{name: ''app'', env: [Object.spec.containers.env{name: ''N'', value: ''0''}, Object.spec.containers.env{name: ''B'', value: ''3''}]}]}}'}}]}
ports merge by number and protocol:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{containers: [Object.spec.containers{name: ''proxy'', ports: [Object.spec.containers.ports{containerPort: 80, name: ''web''}, Object.spec.containers.ports{containerPort: 80, protocol: ''UDP''}]}]}}'}}]}
an atomic list:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{tolerations: [Object.spec.tolerations{operator: ''Exists''}]}}'}}]}
an atomic map:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{nodeSelector: {''a'': ''b''}}}'}}]}
an unknown field in a configuration:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{nothing: 1}}'}}]}
a wrong type in a configuration, ignored:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{hostname: 1}}'}}], failurePolicy: Ignore}
a type in the wrong place:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.metadata{hostname: ''a''}}'}}]}
an item without its key:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{containers: [Object.spec.containers{image: ''a''}]}}'}}]}
an empty atomic map, ignored:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{hostname: ''a'', nodeSelector: {}}}'}}], failurePolicy: Ignore}
an empty atomic list, ignored:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{hostname: ''a'', tolerations: []}}'}}], failurePolicy: Ignore}
an empty merged list:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{hostname: ''a'', containers: []}}'}}]}
an item without its key, ignored:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{hostname: ''a'', containers: [Object.spec.containers{image: ''a''}]}}'}}], failurePolicy: Ignore}
a key that has a default may be left out:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{hostname: ''a'', imagePullSecrets: [Object.spec.imagePullSecrets{}]}}'}}], failurePolicy: Ignore}
the same item twice, ignored:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{hostname: ''a'', containers: [Object.spec.containers{name: ''app'', env: [Object.spec.containers.env{name: ''A'', value: ''3''}, Object.spec.containers.env{name: ''A'', value: ''4''}]}]}}'}}], failurePolicy: Ignore}
an atomic struct, ignored:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{hostname: ''a'', containers: [Object.spec.containers{name: ''app'', env: [Object.spec.containers.env{name: ''N'', valueFrom: Object.spec.containers.env.valueFrom{fieldRef: Object.spec.containers.env.valueFrom.fieldRef{fieldPath: ''metadata.name''}}}]}]}}'}}], failurePolicy: Ignore}
an atomic item of a merged list, ignored:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{hostname: ''a'', imagePullSecrets: [Object.spec.imagePullSecrets{name: ''a''}]}}'}}], failurePolicy: Ignore}
host aliases merge by address:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{hostname: ''a'', hostAliases: [Object.spec.hostAliases{ip: ''10.0.0.1''}]}}'}}]}
a map in the place of a list, ignored:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object{spec: Object.spec{hostname: ''a'', containers: {''name'': ''a''}}}'}}], failurePolicy: Ignore}
move, copy and remove:
  - {mutations: [{patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: ''copy'', from: ''/metadata/name'', path: ''/spec/hostname''}, JSONPatch{op: ''move'', from: ''/spec/containers/0/env'', path: ''/spec/containers/1/env''}, JSONPatch{op: ''remove'', path: ''/spec/containers/1/args/0''}]'}}]}
a failed test calls the patch off:
  - {mutations: [{patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: ''add'', path: ''/metadata/labels/a'', value: ''1''}, JSONPatch{op: ''test'', path: ''/metadata/name'', value: ''other''}]'}}, {patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: ''test'', path: ''/metadata/name'', value: ''web''}, JSONPatch{op: ''add'', path: ''/metadata/labels/b'', value: ''1''}]'}}]}
a test of what is missing:
  - {mutations: [{patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: ''test'', path: ''/spec/affinity/nodeAffinity'', value: ''a''}, JSONPatch{op: ''add'', path: ''/metadata/labels/a'', value: ''1''}]'}}]}
replacing what is missing:
  - {mutations: [{patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: ''replace'', path: ''/spec/hostname'', value: ''a''}]'}}]}
adding under what is missing:
  - {mutations: [{patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: ''add'', path: ''/metadata/annotations/a'', value: ''a''}]'}}]}
a failed mutation is passed over:
  - {mutations: [{patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: ''remove'', path: ''/spec/hostname''}]'}}, {patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: ''add'', path: ''/metadata/labels/a'', value: ''1''}]'}}], failurePolicy: Ignore}
an unknown field in a patch, ignored:
  - {mutations: [{patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: ''add'', path: ''/spec/nothing'', value: 1}]'}}], failurePolicy: Ignore}
variables follow the mutations:
  - {mutations: [{patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: ''add'', path: ''/metadata/labels/a'', value: variables.count}]'}}, {patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: ''add'', path: ''/metadata/labels/b'', value: variables.count}]'}}], variables: [{name: count, expression: string(size(object.metadata.labels))}]}
a patch that changes nothing:
  - {mutations: [{patchType: JSONPatch, jsonPatch: {expression: 'true ? [] : [JSONPatch{}]'}}]}
the types of mutations:
  - {mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: '{''a'': 1}'}}, {patchType: ApplyConfiguration, applyConfiguration: {expression: 'Object.spec{}'}}, {patchType: JSONPatch, jsonPatch: {expression: 'JSONPatch{}'}}, {patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{to: 1}]'}}, {patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: 1}]'}}, {patchType: JSONPatch, jsonPatch: {expression: object.a}}, {patchType: JSONPatch, jsonPatch: {expression: 'object.spec.containers.map(c, JSONPatch{op: c.name})'}}]}
the fields of mutations:
  - {mutations: [{patchType: JSONPatch, applyConfiguration: {expression: 'Object{}'}}, {patchType: Merge}, {patchType: JSONPatch, jsonPatch: {expression: ''}}], reinvocationPolicy: '', binding: {paramRef: {name: a}, matchResources: {resourceRules: [{apiGroups: ['*'], apiVersions: ['*'], operations: [DELETE], resources: ['*']}]}}}
no mutations, and deletions:
  - {mutations: [], matchConstraints: {resourceRules: [{apiGroups: ['*'], apiVersions: ['*'], operations: [DELETE], resources: ['*']}]}, reinvocationPolicy: Always}
an unknown operation is refused twice:
  - {mutations: [], matchConstraints: {resourceRules: [{apiGroups: ['*'], apiVersions: ['*'], operations: [PATCH], resources: ['*']}]}}
a policy alone is not run again:
  - {mutations: [{patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: ''add'', path: ''/metadata/labels/a'', value: string(size(object.metadata.labels))}]'}}], reinvocationPolicy: IfNeeded}
policies that change the object run twice at most:
  - {mutations: [{patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: ''add'', path: ''/metadata/labels/a'', value: object.metadata.labels[?''a''].orValue('''') + ''x''}]'}}], reinvocationPolicy: IfNeeded}
  - {mutations: [{patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: ''add'', path: ''/metadata/labels/b'', value: object.metadata.labels[?''b''].orValue('''') + ''x''}]'}}], reinvocationPolicy: IfNeeded}
validation sees the mutations:
  - {mutations: [{patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: ''add'', path: ''/metadata/labels/a'', value: ''1''}]'}}]}
  - {validations: [{expression: '''a'' in object.metadata.labels'}]}
