# What the templates of the trials can read.
s: Hello World
empty: ''
n0: 0
n: 3
big: 21000000
f: -1.25
t: true
no0: false
list: [b, a, 2, null, a]
none: []
blank: {}
map: { a: 1, b: { c: x, d: [1, { e: false }] }, a10: '', a2: 'yes', Z: 1.5e-7 }
other: { a: 0, b: { c: '', f: 2 }, g: [] }
text: "first line\n  second: 'line'\n"
tpl: '{{ .Values.n }}-{{ .Values.nope }}'
