# Schema features. cases.ts describes the keys; `npm run oracle -- custom --record` asks the server.
text length:
  schema: {type: string, minLength: 2, maxLength: 3, pattern: '^\pL+$'}
  values: ['', a, ab, abcd, '12', '1234', ééé, 😀, 😀😀, 5, true, null, [], {}, {a: 1}]
RE2:
  schema: {type: string, pattern: '(?i)^[[:alpha:]]+\z|^(?P<n>\d\Q.\E)$|^(a+)+b$'}
  values: [Ab, "ab\n", '1.', '1x', 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!', é]
int32:
  schema: {type: integer, format: int32, minimum: 1, maximum: 3000000000}
  values: [0, 1, 1.5, 2147483647, 2147483648, '1', null]
int64:
  schema: {type: integer, multipleOf: 3, maximum: 9, exclusiveMaximum: true}
  values: [6, 7, 9, -9223372036854775806, 9223372036854775807, 1.0e+19, 1.5, true]
fractional limits on integers:
  schema: {type: integer, minimum: 0.5, multipleOf: 0.5}
  values: [0, 1, 2]
numbers:
  schema: {type: number, minimum: 0.5, maximum: 2.5}
  values: [0, 0.25, 0.5, 2, 2.5, 2.75, 3, x]
multiples:
  schema: {type: number, multipleOf: 0.1}
  values: [0.3, 0.35, 0.7, 1, 1.1, 2.3, -0.3, 4.35, -1.1, 0]
hundredths:
  schema: {type: number, multipleOf: 0.01}
  values: [0.07, 0.29, 0.57, 0.58, 19.99, 4.35, 1.005, -0.07, -0.29]
float:
  schema: {type: number, format: float}
  values: [1.5, 1.0e+38, 1.0e+39]
enums:
  schema: {type: number, enum: [1, 2.5], nullable: true}
  values: [1, 1.5, 2, 2.5, null, '1']
enum of blocks:
  schema: {type: object, additionalProperties: {type: integer}, enum: [{a: 1}]}
  values: [{a: 1}, {a: 2}, {}]
int or string:
  schema: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: '%$', minimum: 1}
  values: [1, 0, '5%', '5', 1.5, true, [], {}, 4294967296]
defaults and nulls:
  schema:
    type: object
    default: {}
    properties:
      text: {type: string, default: ''}
      flag: {type: boolean, default: false}
      kept: {type: integer, nullable: true, default: 0}
      plain: {type: string}
      block: {type: object, default: {}, properties: {n: {type: integer, default: 2}}}
      list: {type: array, items: {type: string, default: x}}
      bare: {type: array, items: {type: string}}
      map: {type: object, additionalProperties: {type: string, default: y}}
      loose: {type: object, additionalProperties: {type: string}}
  values: [null, {}, {text: null, kept: null, plain: null, block: null}, {list: [null, a], map: {a: null}, loose: {a: null}}, {bare: [null]}]
  objects: [{}]
pruning:
  schema:
    type: object
    properties:
      open: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {shut: {type: object}}}
      any: {x-kubernetes-preserve-unknown-fields: true}
      list: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object}}
      free: {type: object, additionalProperties: true}
      none: {type: object, additionalProperties: false}
  values: [{other: 1}, {other: null}, {open: {x: {y: 1}}}, {open: {shut: {x: 1}}}, {any: [{a: 1}]}, {list: [{a: 1}]}, {free: {a: 1}}, {free: {a: {b: 1}}}, {none: {a: 1}}, {open: {__proto__: {a: 1}, constructor: 2}}]
  objects: [{status: {}}, {data: 1}]
sizes:
  schema: {type: object, minProperties: 2, maxProperties: 2, required: [a], properties: {a: {type: string}, b: {type: string}, c: {type: array, minItems: 1, maxItems: 2, items: {type: string}}}}
  values: [{}, {b: 1}, {a: x, b: y}, {a: 1, b: y, c: []}, {a: x, c: [1, a, b]}]
one of two fields:
  schema: {type: object, properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]}
  values: [{}, {a: x}, {a: x, b: y}]
alternatives:
  schema:
    type: object
    properties: {kind: {type: string}, n: {type: integer}, m: {type: integer}}
    anyOf: [{properties: {kind: {enum: [a]}}}, {properties: {kind: {enum: [b]}, n: {minimum: 5}}}]
    allOf: [{properties: {m: {maximum: 1}}}, {required: [kind]}]
    not: {required: [n, m]}
  values: [{kind: a}, {kind: b, n: 1}, {kind: c}, {m: 2}, {kind: a, n: 1, m: 1}]
  updates: [[{kind: a, m: 2}, {kind: a, m: 2}], [{kind: a, m: 2}, {kind: b, m: 2}]]
set list:
  schema: {type: array, x-kubernetes-list-type: set, items: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: integer}}}
  values: [[{a: 1, b: 2}, {b: 2, a: 1}], [{}, {}, {}], [{a: 1}, {a: 2}]]
  updates: [[[{}, {}], [{}, {}, {a: 1}, {a: 1}]], [[{}], [{}, {}]]]
map list:
  schema:
    type: array
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [port, protocol]
    items: {type: object, required: [port], properties: {port: {type: integer}, protocol: {type: string, default: TCP}, name: {type: string, maxLength: 2}}}
  values: [[{port: 1}, {port: 1, protocol: TCP}], [{port: 1}, {port: 1, protocol: UDP}], [{port: 1}, {port: 1}, {port: 1}], [{}, {}], [1], [null, null]]
  updates:
    - [[{port: 1, name: long}], [{port: 2}, {port: 1, name: long}]]
    - [[{port: 1, name: long}], [{port: 2, name: long}]]
map list items without a key:
  schema: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [k], items: {type: object, required: [k], properties: {k: {type: string}}}}
  updates: [[[{}], [{}]], [[{k: {}}], [{k: {}}]], [[{k: 1}], [{k: 1}]]]
atomic list:
  schema: {type: array, items: {type: string, maxLength: 2}}
  updates: [[[long], [long]], [[long], [long, a]]]
embedded:
  schema: {type: object, additionalProperties: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}}
  values:
    - {a: {}}
    - {a: {apiVersion: v1, kind: Pod, spec: {x: 1}}}
    - {a: {apiVersion: '', kind: ''}}
    - {a: {apiVersion: a/b/c, kind: a_b}}
    - {a: {apiVersion: 1, kind: Pod}}
    - {a: {apiVersion: v1, kind: Pod, metadata: {name: A_b, namespace: A, labels: {'a b': c}}}}
    - {a: {apiVersion: v1, kind: Pod, metadata: {name: a/b}}}
    - {a: {apiVersion: v1, kind: Pod, metadata: {other: 1}}}
metadata:
  set: {root.properties.metadata: {type: object, properties: {name: {type: string, maxLength: 8}}}, root.x-kubernetes-validations: [{rule: "self.metadata.name != 'no' && self.kind == 'Widget'"}]}
  objects:
    - {metadata: {name: 'no'}}
    - {metadata: {name: much-too-long}}
    - {metadata: {name: A}}
    - {metadata: {}}
    - {metadata: {generateName: w-}}
    - {metadata: {name: w, other: 1}}
    - {metadata: {name: w, labels: {a: 1}}}
    - {metadata: {name: w, generation: 7, finalizers: [mine, orphan, a.io/b]}}
  updates: [[a, a], [a, b]]
subresources:
  schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
  set:
    root.properties.status: {type: object, properties: {n: {type: integer}}}
    version.subresources: {status: {}, scale: {specReplicasPath: .spec.size.n, statusReplicasPath: .status.n, labelSelectorPath: .spec.selector}}
  values: [{}, {size: {n: 1}}, {size: {n: -1}}, {size: {n: 2147483648}}, {size: {n: x}}, {size: {n: null}}, {size: 1}, {size: null}, {selector: {a: b}}]
  objects: [{status: {n: x}}, {status: {other: 1}}]
status without a subresource:
  set: {root.properties.status: {type: object, properties: {n: {type: integer}}}}
  objects: [{status: {n: x}}, {status: {n: 1}}]
deprecated and cluster scoped:
  set: {version.deprecated: true, spec.scope: Cluster}
  values: [a]
rule options:
  schema:
    type: object
    properties: {n: {type: integer}, s: {type: string, maxLength: 3, pattern: '^a'}, map: {type: object, additionalProperties: {type: integer, x-kubernetes-validations: [{rule: self > 0}]}}}
    x-kubernetes-validations:
      - {rule: self.n != 1, fieldPath: .n, reason: FieldValueRequired}
      - {rule: self.n != 2, fieldPath: ".map['a.b']", reason: FieldValueDuplicate, messageExpression: "'is ' + self.s"}
      - {rule: '!oldSelf.hasValue() ? self.n != 3 : self.n >= oldSelf.value().n', optionalOldSelf: true, reason: FieldValueForbidden}
  values: [{n: 0}, {n: 1}, {n: 2}, {n: 3}, {}, {n: 1, s: long}, {n: 1, s: b}, {n: 0, map: {a: 0}}]
  updates: [[{n: 1}, {n: 1}], [{n: 1}, {n: 1, s: a}], [{n: 5}, {n: 4}], [{n: 0}, {n: 3}], [{n: 0, map: {a: 0}}, {n: 4, map: {a: 0, b: 0}}], [{}, {}]]
transitions in a map list:
  schema:
    type: array
    maxItems: 9
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [k]
    items: {type: object, required: [k], properties: {k: {type: integer}, v: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}}}
  updates: [[[{k: 1, v: 1}, {k: 2, v: 2}], [{k: 2, v: 2}, {k: 1, v: 3}, {k: 3, v: 1}]], [[{k: 1}], [{k: 1, v: 1}]]]
format bsonobjectid:
  schema: {type: array, items: {type: string, format: bsonobjectid}}
  values: [["507f1f77bcf86cd799439011", "507f"]]
format byte:
  schema: {type: array, items: {type: string, format: byte}}
  values: [["", "aGk=", "aGk", "a-_=", "aG=k", "====", "aGk=\n", []]]
format cidr:
  schema: {type: array, items: {type: string, format: cidr}}
  values: [["10.0.0.0/8", "10.0.0.1/8", "010.0.0.0/8", "::/0", "10.0.0.0", "10.0.0.0/33"]]
format creditcard:
  schema: {type: array, items: {type: string, format: creditcard}}
  values: [["4111 1111 1111 1111", "4111111111111112", "1"]]
format date:
  schema: {type: array, items: {type: string, format: date}}
  values: [["2030-01-31", "2030-02-30", "2030-1-1", "0000-01-01", 5]]
format date-time:
  schema: {type: array, items: {type: string, format: date-time}}
  values: [["2030-01-31T12:00:00Z", "2030-01-31t12:00:00.5z", "2030-01-31T12:00:00+02:00", "2030-01-31T24:00:00Z", "2030-01-31T12:00:00", "2030-01-31", "2030-01-31 12:00:00Z"]]
format duration:
  schema: {type: array, items: {type: string, format: duration}}
  values: [["1h30m", "0", "1", "-1.5s", "3 days", "P1D", "2w", "1y", "", "1hours x", ".s"]]
format email:
  schema: {type: array, items: {type: string, format: email}}
  values: [["a@b", "a.b@c.io", "A B <a@b.io>", "a@", "a b@c", "a..b@c", "\"a b\"@c", "é@é", "a@b, c@d", "<a@b>", "a@b (c)", "a@[10.0.0.1]"]]
format hexcolor:
  schema: {type: array, items: {type: string, format: hexcolor}}
  values: [["#fff", "1a2b3c", "#ffff"]]
format hostname:
  schema: {type: array, items: {type: string, format: hostname}}
  values: [["a", "a-b", "ab-c", "a-", "a.io", "a.b", "a.b-c", "my-host.example.com", "a_b.io", "1.2.3.4", "é.io", "a.io.", "", "a.i0", "*.a.io", "A.IO"]]
format ipv4:
  schema: {type: array, items: {type: string, format: ipv4}}
  values: [["10.0.0.1", "010.0.0.1", "::ffff:1.2.3.4", "::1", "1.2.3", "256.0.0.1"]]
format ipv6:
  schema: {type: array, items: {type: string, format: ipv6}}
  values: [["::1", "::ffff:1.2.3.4", "1.2.3.4", "fe80::1%eth0", "00001::", "1::2::3"]]
format isbn:
  schema: {type: array, items: {type: string, format: isbn}}
  values: [["0-306-40615-2", "978-0-306-40615-7", "0306406153"]]
format isbn10:
  schema: {type: array, items: {type: string, format: isbn10}}
  values: [["080442957X", "9780306406157"]]
format isbn13:
  schema: {type: array, items: {type: string, format: isbn13}}
  values: [["9780306406157", "9780306406158"]]
format k8s-short-name:
  schema: {type: array, items: {type: string, format: k8s-short-name}}
  values: [["a-b", "a.b", "A"]]
format k8s-long-name:
  schema: {type: array, items: {type: string, format: k8s-long-name}}
  values: [["a.b", "a_b"]]
format mac:
  schema: {type: array, items: {type: string, format: mac}}
  values: [["00:00:5e:00:53:01", "00-00-5E-00-53-01", "0000.5e00.5301", "00005e005301", "00:00:5e:00:53", "00:00-5e:00:53:01"]]
format password:
  schema: {type: array, items: {type: string, format: password}}
  values: [["x"]]
format rgbcolor:
  schema: {type: array, items: {type: string, format: rgbcolor}}
  values: [["rgb(1, 2,255)", "rgb(1,2,256)", "rgb(01,2,3)"]]
format ssn:
  schema: {type: array, items: {type: string, format: ssn}}
  values: [["123-45-6789", "123456789", "123 45 6789"]]
format uri:
  schema: {type: array, items: {type: string, format: uri}}
  values: [["https://a.io/b?c#d", "/a", "a", "", "a:b", "//a", "http://a b", "http://a/b c", "http://a:x", "http://[::1]:80", "http://a/%zz", "*", "http://a#b", "http://u:p@a", ":a"]]
format uuid:
  schema: {type: array, items: {type: string, format: uuid}}
  values: [["123e4567-e89b-12d3-a456-426614174000", "123E4567E89B12D3A456426614174000", "123"]]
format uuid3:
  schema: {type: array, items: {type: string, format: uuid3}}
  values: [["123e4567-e89b-32d3-1456-426614174000", "123e4567-e89b-42d3-a456-426614174000"]]
format uuid4:
  schema: {type: array, items: {type: string, format: uuid4}}
  values: [["123e4567-e89b-42d3-a456-426614174000", "123e4567-e89b-42d3-1456-426614174000"]]
format uuid5:
  schema: {type: array, items: {type: string, format: uuid5}}
  values: [["123e4567-e89b-52d3-a456-426614174000"]]
format unheard-of:
  schema: {type: array, items: {type: string, format: unheard-of}}
  values: [["x", []]]
format without a type:
  schema: {x-kubernetes-int-or-string: true, allOf: [{format: ipv4}, {format: int32}]}
  values: [1, 10.0.0.1, a]
