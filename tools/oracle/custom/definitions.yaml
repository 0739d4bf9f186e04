# Definitions for the server to take or refuse.
wrong name: {set: {metadata.name: a.b.c}}
group without a dot: {set: {spec.group: local, metadata.name: widgets.local}}
no group: {set: {spec.group: null}}
reserved group: {set: {spec.group: a.k8s.io, metadata.name: widgets.a.k8s.io}}
reserved group with a bad approval: {set: {spec.group: a.k8s.io, metadata.name: widgets.a.k8s.io, metadata.annotations: {api-approved.kubernetes.io: sure}}}
reserved group unapproved: {set: {spec.group: a.k8s.io, metadata.name: widgets.a.k8s.io, metadata.annotations: {api-approved.kubernetes.io: unapproved}}}
no spec: {set: {spec: null}}
no scope: {set: {spec.scope: null}}
bad scope: {set: {spec.scope: namespaced}}
no names: {set: {spec.names: null}}
bad names: {set: {spec.names.kind: A_b, spec.names.shortNames: [W], spec.names.categories: ['']}}
list kind is kind: {set: {spec.names.listKind: Widget}}
no versions: {set: {spec.versions: []}}
no storage: {set: {version.storage: false}}
same version twice: {set: {'spec.versions[1]': {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}}}
two storage versions: {set: {'spec.versions[1]': {name: v2, served: true, storage: true, schema: {openAPIV3Schema: {}}}}}
bad version name: {set: {version.name: V1}}
no schema: {set: {version.schema: null}}
unknown keyword: {schema: {type: string, const: a}}
unknown keyword in items: {schema: {type: array, items: {type: string, const: a}}}
warning without deprecation: {set: {version.deprecationWarning: old}}
old pruning switch: {set: {spec.preserveUnknownFields: true}}
conversion: {set: {spec.conversion: {strategy: none, webhook: {conversionReviewVersions: [v1]}}}}
columns: {set: {version.additionalPrinterColumns: [{name: a, type: text, jsonPath: a, format: x}, {}]}}
scale: {set: {version.subresources.scale: {specReplicasPath: .status.a, labelSelectorPath: .a}}}
selectable: {set: {version.selectableFields: [{jsonPath: .spec}, {jsonPath: .spec}, {jsonPath: .other}, {}]}}
root alternatives beside status: {set: {version.subresources.status: {}, root.oneOf: [{required: [spec]}]}}
root type: {set: {root.type: string}}
root nullable map: {set: {root: {type: object, nullable: true, additionalProperties: {type: string}}}}
root metadata: {set: {root.properties.metadata: {type: object, properties: {labels: {type: object}}}, root.properties.kind: {type: integer}}}
root metadata description: {set: {root.properties.metadata: {type: object, description: a}}}
root metadata default: {set: {root.properties.metadata: {type: object, properties: {name: {type: string, default: a}}}}}
undeclared in a root alternative: {set: {root.anyOf: [{properties: {other: {minimum: 1}}}]}}
undeclared in an inner alternative: {schema: {type: object, anyOf: [{properties: {other: {minimum: 1}}}]}}
no type: {schema: {properties: {a: {}}}}
bad type: {schema: {type: int}}
null type: {schema: {type: 'null'}}
no items: {schema: {type: array}}
reference: {schema: {$ref: '#/a'}}
meta schema: {schema: {type: string, $schema: 'http://json-schema.org/draft-04/schema'}}
unique items: {schema: {type: array, uniqueItems: true, items: {type: string}}}
fields and map: {schema: {type: object, properties: {a: {type: string}}, additionalProperties: false}}
untyped map values: {schema: {type: object, additionalProperties: {}}}
typed alternative: {schema: {type: string, oneOf: [{type: string, description: a, default: a, nullable: true}]}}
lookahead: {schema: {type: string, pattern: '(?=a)'}}
lookbehind: {schema: {type: string, pattern: '(?<=a)b'}}
large repeat: {schema: {type: string, pattern: 'a{1001}'}}
pruning switched off: {schema: {type: object, x-kubernetes-preserve-unknown-fields: false}}
bare embedded: {schema: {x-kubernetes-embedded-resource: true}}
list type on text: {schema: {type: string, x-kubernetes-list-type: bag, x-kubernetes-map-type: atomic}}
map list without keys: {schema: {type: array, x-kubernetes-list-type: map, items: {type: string}}}
map list with bad keys: {schema: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a, b, c], items: {type: object, properties: {a: {type: object}, b: {type: string, nullable: true}}}}}
keys without a map list: {schema: {type: array, x-kubernetes-list-map-keys: [a], items: {type: string}}}
set of blocks: {schema: {type: array, x-kubernetes-list-type: set, items: {type: object, nullable: true}}}
bad default: {schema: {type: object, default: {a: 1, b: 1}, properties: {a: {type: string, enum: [x], default: y}}}}
bad default of map values: {schema: {type: object, additionalProperties: {type: string, default: 1}}}
default against a rule: {schema: {type: integer, default: 1, x-kubernetes-validations: [{rule: self > 1}]}}
unknown formats: {schema: {type: object, properties: {a: {type: string, format: x}, b: {type: string, format: x}, c: {type: integer, format: uint8}, d: {type: string, format: int32}, e: {type: boolean, format: y}}}}
rule syntax: {schema: {type: string, x-kubernetes-validations: [{rule: 'self =='}, {rule: 'self = 1'}, {rule: 'true', messageExpression: "'a"}]}}
rule text: {schema: {type: string, x-kubernetes-validations: [{rule: ' '}, {rule: "true ||\ntrue"}, {rule: 'true', message: "a\nb", reason: Bad, fieldPath: .a}]}}
rule on a missing field: {schema: {type: object, properties: {size: {type: integer}}, x-kubernetes-validations: [{rule: self.sise > 1}]}}
old self in a plain list: {schema: {type: array, maxItems: 5, items: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}}}
optional without old self: {schema: {type: integer, x-kubernetes-validations: [{rule: self > 1, optionalOldSelf: true}]}}
root kind default: {set: {root.properties.kind: {type: string, default: a}}}
default under a format without a type: {schema: {type: integer, default: 1, allOf: [{format: int32}]}}
rules that do not fit their types:
  schema: &subject
    type: object
    properties:
      text: {type: string, maxLength: 20}
      int: {type: integer}
      texts: {type: array, maxItems: 5, items: {type: string, maxLength: 9}}
      labels: {type: object, maxProperties: 3, additionalProperties: {type: string, maxLength: 5}}
      open: {x-kubernetes-preserve-unknown-fields: true}
      either: {x-kubernetes-int-or-string: true}
      a-b: {type: integer}
  rules:
    - self.text
    - dyn(true)
    - self.int == 1.0
    - self.int + 1.5 > 1
    - self.text == null
    - self.int in [1.0]
    - self.text.size > 1
    - self.text.length() > 1
    - self.texts[0u] == 'a'
    - self.texts.all(x, x)
    - self.texts.all(x.y, true)
    - self.texts.all(__result__, true)
    - self.texts.all(x, x, true)
    - self.texts.sort() == self.texts
    - self.text.all(x, true)
    - "(true ? 1 : 'a') == 1"
    - "[1, 'a'].size() == 2"
    - "[?1].size() == 1"
    - has(self.open)
    - has(self.labels['a'])
    - self.a-b == 1
    - self.metadata.name == 'a'
    - sefl.int > 1
    - self.?int > 1
    - self.int == 9223372036854775808
    - size(self.texts,) == 1
    - self.text.matches('(?=a)')
    - self.text.matches(string('('))
    - duration('1d') > duration('1h')
    - int(string('a')) == 1
    - int(-9223372036854775808.0) < 0
    - quantity('1').sign() == 1
    - "'%d'.format([1.0]) == ''"
    - "'%d %d'.format([1]) == ''"
    - "'%5d'.format([1]) == ''"
rules that only look wrong:
  schema: *subject
  rules:
    - self.int > 1.5
    - self.either == 1 || self.either == 'a'
    - self != null
    - self.a__dash__b == 1
    - self.labels.a.startsWith('b')
    - self.?labels.a.hasValue()
    - self.texts.all(self, self == 'a')
    - self.texts.all(ip, isIP(ip) && ip(ip).family() == 4)
    - self.texts + [] == []
    - self.int == -9223372036854775808
    - "!!1 == 1 && --'a' == 'a' && self.int--1 > 0"
    - double('1_0') == 10.0
    - self.text.matches('a' + '(')
    - quantity('x').isInteger()
    - 1 / 0 == 1
    - duration(self.int) > duration('1s')
    - "'%s %d%%'.format(['a', 1]) == ''"
rule without a type: {schema: {x-kubernetes-preserve-unknown-fields: true, x-kubernetes-validations: [{rule: 'true'}]}}
messages: {schema: {type: integer, x-kubernetes-validations: [{rule: 'true', messageExpression: self}, {rule: 'true', messageExpression: "'a' + self"}, {rule: 'true', messageExpression: "'%d'.format([self])"}]}}
message of unknown size: {schema: {type: integer, x-kubernetes-validations: [{rule: 'true', messageExpression: "'a' + string(self)"}]}}
optional old self: {schema: {type: integer, x-kubernetes-validations: [{rule: self > oldSelf, optionalOldSelf: true}, {rule: self > oldSelf.orValue(0), optionalOldSelf: true}]}}
list without limits: {schema: {type: array, items: {type: string}}, rules: ["self.all(x, x.contains('a'))", self.size() < 5]}
rule in a list without limits: {schema: {type: array, items: {type: integer}}, set: {root.properties.spec.items.x-kubernetes-validations: [{rule: self > 1}, {rule: 'self in [1, 2]'}]}}
rules that cost too much together:
  schema: {type: array, maxItems: 90000, items: {type: integer}}
  rules:
    - self.all(x, self[0] in [1]) && [1, 2, 3, 4].all(a, self.all(x, x in [1, 2]))
    - '[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].all(a, [1, 2, 3].all(b, self.all(x, x in [1, 2])))'
    - '[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].all(a, [1, 2].all(b, self.all(x, x in [1, 2])))'
    - self.all(x, x > 0)
webhook at a url: {set: {spec.conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: 'https://example.com:8443/convert'}}}}}
webhook at a service: {set: {spec.conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v2, v1beta1], clientConfig: {service: {name: a, namespace: b, path: /convert/}}}}}}
webhook without settings: {set: {spec.conversion: {strategy: Webhook}}}
webhook at two places: {set: {spec.conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v2, v2, V1], clientConfig: {url: 'https://example.com', service: {name: a, namespace: b}}}}}}
webhook at a bad service: {set: {spec.conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {service: {name: a, port: 0, path: /a//B}}}}}}
webhook without https: {set: {spec.conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: 'http://example.com'}}}}}
webhook without a scheme: {set: {spec.conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: example.com/a}}}}}
webhook with a user: {set: {spec.conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: 'https://me@example.com'}}}}}
webhook at an unreadable url: {set: {spec.conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: 'https://example.com:x'}}}}}
webhook with a placeholder bundle: {set: {spec.conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: 'https://example.com', caBundle: Cg==}}}}}
