# Whole charts. One that has no Chart.yaml is given a plain one.
order of kinds, files and hooks:
  templates/b.yaml: |
    kind: Zebra
    ---
    kind: Service
    metadata: {name: b}
    ---
    kind: Job
    metadata: {annotations: {helm.sh/hook: 'pre-install, Post-Upgrade', helm.sh/hook-weight: 5}}
    --- # a comment
    kind: Namespace
  templates/a/z.yaml: |
    kind: Service
    ---

    ---
    # only a comment
    ---
    kind: Ant
    data: |+
      kept

    ---
    kind: Secret
    metadata: {annotations: {helm.sh/hook: test}}
    ---
    kind: Pod
    metadata: {annotations: {helm.sh/hook: crd-install}}
  templates/NOTES.txt: 'not: [yaml'
  templates/_partial.yaml: 'kind: Hidden'
  templates/.hidden: '{{'
  crds/a.yaml: 'kind: CustomResourceDefinition'
notes that fail:
  templates/NOTES.txt: '{{ fail "no" }}'
output that is not YAML:
  templates/a.yaml: 'a: b: c'
output that is a list:
  templates/a.yaml: '- a'
annotation that is a map:
  templates/a.yaml: 'metadata: {annotations: {a: {b: c}}}'
name that is a number:
  templates/a.yaml: 'metadata: {name: 5, annotations: {a: true}}'
templates that change the values for later ones:
  values.yaml: 'seen: []'
  templates/a.yaml: &changer '{{ $_ := set .Values "seen" (append .Values.seen .Template.Name) }}seen: {{ .Values.seen }}'
  templates/b.yaml: *changer
  templates/sub/a.yaml: *changer
byte-order marks and CRLF:
  values.yaml: "\uFEFFa: 1\r\nb: |\r\n  x\r\n"
  f.txt: "\uFEFFtext"
  templates/a.yaml: "\uFEFF{{- if 1 }}\r\nv: {{ toJson .Values }}\r\nf: {{ .Files.Get `f.txt` | len }}\r\n{{- end }}\r\n"
values in several documents:
  values.yaml: "a: {b: 1, c: 1}\n---\na: {b: 2}\n"
  given.yaml: "# nothing\n---\na: {c: null, d: 9007199254740993, e: 0o17, f: on, 1.0: x}\n---\n"
  templates/a.yaml: &values 'v: {{ toJson .Values }}'
values that are a list:
  given.yaml: '- a'
ignored files:
  .helmignore: "# comment\n*.bak\n/top\ndocs/\nsub/*.txt\n[ab].c\n"
  a.bak: x
  deep/b.bak: x
  top: x
  deep/top: x
  docs/a: x
  deep/docs: x
  sub/a.txt: x
  sub/in/a.txt: x
  a.c: x
  c.c: x
  Chart.lock: ''
  templates/a.yaml: 'files: {{ range $name, $_ := .Files }}{{ $name }} {{ end }}'
negated ignore rule:
  .helmignore: '!keep'
double star in an ignore rule:
  .helmignore: '**/a'
library chart:
  Chart.yaml: &library '{apiVersion: v2, name: lib, version: 1.0.0, type: library}'
library as a dependency:
  charts/lib/Chart.yaml: *library
  charts/lib/templates/_a.tpl: '{{ define "a" }}lib{{ end }}{{ define "b" }}lib{{ end }}'
  charts/lib/templates/b.yaml: '{{ broken'
  charts/_off/Chart.yaml: ''
  templates/a.yaml: '{{ define "a" }}own{{ end }}v: {{ include "a" . }} {{ include "b" . }} {{ .Subcharts.lib.Chart.Name }}'
stray file among the subcharts:
  charts/README.md: x
missing dependency:
  Chart.yaml: '{apiVersion: v2, name: a, version: 1.0.0, dependencies: [{name: b, condition: x}]}'
  values.yaml: 'x: false'
requirements of an old chart:
  Chart.yaml: '{name: a, version: 1}'
  requirements.yaml: 'dependencies: [{name: b, version: 1.x, alias: c, tags: [t]}]'
  charts/b/Chart.yaml: '{name: b, version: 1.0.0}'
  charts/b/templates/a.yaml: 'name: {{ .Chart.Name }} {{ .Chart.IsRoot }}'
  templates/a.yaml: 'v: {{ list .Chart (.Files.Get "requirements.yaml") | toJson }}'
version that is none:
  Chart.yaml: '{apiVersion: v2, name: a, version: latest}'
chart for another Kubernetes:
  Chart.yaml: '{apiVersion: v2, name: a, version: 1.0.0, kubeVersion: <1.30}'
values that fit the schema:
  values.schema.json: &schema |
    {"$schema": "http://json-schema.org/draft-07/schema#", "additionalProperties": false, "required": ["n0"],
     "definitions": {"count": {"type": "integer", "minimum": 1}},
     "properties": {"n0": {"$ref": "#/definitions/count"}, "pattern": {"pattern": "^(?i)a\\-\\pL+$"}, "ip": {"format": "ipv4"},
       "odd": {"format": "odd"}, "one": {"oneOf": [{"type": "string"}, {"type": "null"}]}}}
  values.yaml: '{n0: 2.0, pattern: A-é, ip: 10.0.0.1, odd: x, one: a}'
  templates/a.yaml: *values
value of the wrong type: { values.schema.json: *schema, values.yaml: 'n0: 1.5' }
required value set to null: { values.schema.json: *schema, values.yaml: 'n0: 1', given.yaml: 'n0: null' }
key that the schema lacks: { values.schema.json: *schema, values.yaml: '{n0: 1, b: 1}' }
value that misses a pattern: { values.schema.json: *schema, values.yaml: '{n0: 1, pattern: b}' }
value that misses a format: { values.schema.json: *schema, values.yaml: '{n0: 1, ip: b}' }
format in a newer draft:
  values.schema.json: '{"properties": {"ip": {"format": "ipv4"}, "x": {"$ref": "urn:x"}}, "patternProperties": {"^a\\-b$": {"type": "string"}}}'
  values.yaml: '{ip: b, x: 1, a-b: c}'
  templates/a.yaml: *values
schema that is no JSON: { values.schema.json: '{' }
schema of a subchart:
  charts/b/Chart.yaml: '{apiVersion: v2, name: b, version: 1.0.0}'
  charts/b/values.schema.json: '{"properties": {"a": {"type": "string"}}}'
  values.yaml: 'b: {a: 1}'
