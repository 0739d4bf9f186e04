# A rule on the subject in expressions.ts, and how often an object can afford it.
self.int > 1: 3333333
has(self.port.name): 5000000
self.text == self.choice: 1666666
self.long != self.long: 31
self.either == self.either: 1111111
self.data + b'ab' < self.data: 526315
self.time + self.span > self.time: 1250000
self.__namespace__ != self.a__dash__b: 1666666
self.inner.metadata.name.contains(self.text): 2
"self.flag ? self.text.contains('a') : self.int > 1": 625000
self.text in self.texts || self.text in self.labels: 714285
self.text.startsWith(self.choice): 1666666
self.text.matches('^[a-z]+$'): 357142
self.text.find('a+') != self.text: 344827
self.text.replace('a', 'abc') != self.long: 156250
self.text.split('/').all(x, x != ''): 19723
self.text.lowerAscii() != self.long: 357142
self.texts.join(', ') != self.long: 200000
self.texts.isSorted() && self.ints.sum() > 0: 238095
"'%s and %d'.format([self.text, 1]).size() > 0": 666666
self.many.all(x, has(x.n)): 10
self.ports.exists(x, x.name == self.text): 196078
self.ports.all(x, self.ports.exists_one(y, x.name == y.name)): 52356
self.ports.filter(x, has(x.n)).map(x, x.name).size() > 0: 72463
self.labels.all(k, k.matches('a') && self.labels[k].matches('a')): 107526
self.labels.all(k, v, v.contains(v)): 40160
self.labels.transformMap(k, v, 1).size() > 0: 188679
self.texts.transformList(i, x, i > 0, x)[0] != self.long: 104166
"{'a': self.text}['a'] != self.long": 212765
(self.ints + [1]).all(x, x > 0): 185185
self.?port.name.orValue('') == 'abc': 2500000
self.?int.optMap(x, x + 1).hasValue(): 500000
sets.equivalent(self.ints, self.ints): 97087
url(self.text) == url(self.text): 250000
cidr(self.text).containsIP(self.text): 312500
ip.isCanonical(self.text): 384615
quantity(self.text).isLessThan(quantity('1Gi')): 625000
isSemver(self.text, true): 714285
format.dns1123Label().validate(self.text).hasValue(): 25773
