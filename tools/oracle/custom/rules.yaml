# CEL. Whether a rule holds, is false or fails is the server's to say: see answers.jsonl.
arithmetic:
  schema: {type: integer}
  values: [0, 7, -7, 9223372036854775807]
  rules:
    - self / 2 == -3 && self % 2 == -1
    - 14 / self == 2
    - 14 / self == 2 || true
    - false && 14 / self == 2
    - self + 1 > self
    - -self - 2 < 0
    - self > -9223372036854775808
    - self < 7.5 && self >= 0u
    - uint(self) + 1u == 8u
    - uint(self) - 1u < 9u
    - double(self) / 2.0 == 3.5
    - dyn(self) == 7.0
    - int(double(self) + .5) == self
    - string(self) == '-7'
    - "self > 0 ? true : 1 / self == 0"
    - self in [1, 7] && 0x10 == 16
    - "{7: 'a'}[self] == 'a'"
    - '[1, 2][self] == 1'
    - type(self) == int && type(type(self)) == type
doubles:
  schema: {type: number}
  values: [1, 1.5, 1000000, 1.0e+21, 0.00001]
  rules:
    - type(self) == double
    - self / 0.0 > 1e300
    - int(self) == 1
    - string(self) in ['1', '1.5']
    - string(self) == '1e+06'
    - string(self) == '1000000'
    - string(self) in ['1e+21', '1e-05']
    - "self > 9.0 || '%.2f'.format([self]) == '1.50'"
strings:
  schema: {type: string, maxLength: 20}
  values: ['', 'a,b,,c', ' É😀x ', '12', 'true', '1e3', '+5']
  rules:
    - size(self) == 5 && bytes(self).size() == 9
    - self.contains(',') && self.startsWith('a') && self.endsWith('c')
    - self.charAt(2) == '😀'
    - self.charAt(0) == ''
    - self.indexOf('x') == 3
    - self.indexOf(',', 2) == 3
    - self.indexOf('', 3) == 3
    - self.indexOf('a', -1) == -1
    - self.lastIndexOf(',') == 4
    - self.lastIndexOf(',', 2) == 1
    - self.lastIndexOf('') == size(self)
    - self.lastIndexOf('abc') == -1
    - self.lowerAscii() == self
    - self.upperAscii() in ['A,B,,C', ' É😀X ']
    - self.replace(',', '$&') == 'a$&b$&$&c'
    - self.replace(',', '', 2) == 'ab,c'
    - self.replace('', '-') in ['-', '-1-2-']
    - self.split(',') == ['a', 'b', '', 'c']
    - self.split(',', 2) == ['a', 'b,,c']
    - size(self.split('')) == size(self)
    - self.substring(2) == '😀x '
    - self.substring(1, 2) == 'É'
    - self.trim() == 'É😀x'
    - strings.quote(self) == '"12"'
    - "'%s: %d%% %x %s'.format([self, 5, 255, [1, 2]]) == '12: 5% ff [1, 2]'"
    - "'%s %s %s'.format([['a'], true, 1.5]) == '[\"a\"] true 1.5'"
    - self.matches(r'^\d+$') && matches(self, '1')
    - self.matches('(?i)^A')
    - self.find('[a-z]+') == 'a'
    - self.findAll('[a-z]') == ['a', 'b', 'c']
    - self.findAll('[a-z]*') == ['a', 'b', '', 'c']
    - self.findAll('.', 1) == ['1']
    - "'a'.matches(self)"
    - int(self) > 0
    - double(self) > 0.0
    - bool(self)
    - self < 'b' && b'a' < b'b' && false < true
    - string(b'\xc3\xa9' + b'a') == 'éa'
    - size(b'é') == 2
lists:
  schema: {type: array, maxItems: 9, items: {type: integer}}
  values: [[], [1, 2, 2], [3, 0, 1]]
  rules:
    - self.all(x, 2 / x > 0)
    - self.exists(x, 1 / x == 1)
    - self.exists_one(x, 2 / x == 2)
    - self.map(x, x * 2) == [2, 4, 4]
    - self.map(x, x > 1, x + 1) == [3, 3]
    - self.filter(x, x > 1).size() == 1
    - self.all(x, self.exists_one(y, x == y))
    - self.all(x, [5].all(x, x == 5) && x < 5)
    - self.all(i, x, i < x)
    - self.exists(i, x, i == 1 && x == 0)
    - self.existsOne(i, x, x == 2)
    - self.transformList(i, x, i + x) == [1, 3, 4]
    - self.transformList(i, x, i > 0, x) == [0, 1]
    - "self.transformMap(i, x, x * 2) == {0: 2, 1: 4, 2: 4}"
    - "self.transformMapEntry(i, x, {x: i}).size() == 3"
    - self.isSorted()
    - self.sum() == 5
    - self.min() == 1 && self.max() == 2
    - self.indexOf(2) == 1 && self.lastIndexOf(2) == 2
    - sets.contains(self, [2]) && sets.equivalent(self, [2, 1])
    - sets.intersects(self, [0, 9])
    - self + [4] == [1, 2, 2, 4]
    - self[?1].orValue(9) == 9
    - '[?self[?0], 5] == [5]'
    - "{?'a': self[?0]}.size() == 1"
    - self[?0].optMap(x, x + 1) == optional.of(2)
    - self[?0].optFlatMap(x, self[?x]).hasValue()
    - self[?5].or(self[?0]).value() == 1
    - optional.ofNonZeroValue(size(self)).hasValue()
    - self.first().orValue(0) == 1 && self.last().orValue(0) == 2
    - optional.unwrap([self[?0], self[?9]]) == [1]
set lists:
  schema: {type: array, maxItems: 9, x-kubernetes-list-type: set, items: {type: integer}}
  values: [[1, 2], [2, 1], [1]]
  updates: [[[1, 2], [2, 1]], [[1], [1, 2]]]
  rules: ['self == [1, 2]', '[1, 2] == self', 'self + [2, 3] == [3, 2, 1]', 'size(self + self) == 2', 'self == oldSelf']
map lists:
  schema:
    type: array
    maxItems: 9
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [k]
    items: {type: object, required: [k], properties: {k: {type: integer}, v: {type: integer}}}
  updates: [[[{k: 1}, {k: 2}], [{k: 2}, {k: 1}]], [[{k: 1, v: 1}], [{k: 1, v: 2}]]]
  rules: ['self == oldSelf', 'size(oldSelf + self) == size(self)', '(oldSelf + self)[0].v == 2', 'oldSelf.all(x, x in self)']
blocks:
  schema:
    type: object
    properties:
      namespace: {type: integer}
      a-b.c/d__e: {type: integer}
      maybe: {type: integer, nullable: true}
      inner: {type: object, properties: {n: {type: integer}}}
      map: {type: object, maxProperties: 9, additionalProperties: {type: integer, nullable: true}}
  values: [{}, {namespace: 1, a-b.c/d__e: 2, maybe: null, inner: {}, map: {a: null}}, {maybe: 1, inner: {n: 1}, map: {a: 1, a__dash__b: 2}}]
  rules:
    - self.__namespace__ == 1
    - self.namespace == 1
    - self.a__dash__b__dot__c__slash__d__underscores__e == 2
    - has(self.maybe)
    - self.maybe == 1
    - self.?maybe.hasValue()
    - has(self.inner.n)
    - has(self.?inner.n)
    - self.?inner.n.orValue(5) == 5
    - self.?inner.?n == optional.of(1)
    - has(self.map.a)
    - "'a' in self.map"
    - self.map.a > 0
    - self.map['a'] == 1
    - self.map.a__dash__b == 2
    - self.map.all(k, k == 'a')
    - self.map.exists(k, v, v == 2)
    - self.map.filter(k, k == 'a') == ['a']
    - "self.?map[?'b'].orValue(3) == 3"
either:
  schema: {x-kubernetes-int-or-string: true, maxLength: 9}
  values: [5, '5%']
  rules: ["type(self) == string ? self == '5%' : self == 5", 'self == 5', "self != '5%'", 'self < 9', "self.endsWith('%')", "self < 9 || self == '5%'", 'size(self) == 2']
times:
  schema: {type: string, format: date-time}
  values: ['2030-01-31T23:30:15.25Z', '2030-07-01T02:00:00+02:00']
  rules:
    - self == timestamp('2030-07-01T00:00:00Z')
    - self + duration('1h') > timestamp('2030-02-01T00:30:15.249999999Z')
    - self - timestamp('2030-01-31T23:30:15Z') == duration('250ms')
    - self.getFullYear() == 2030 && self.getMonth() == 0 && self.getDate() == 31 && self.getDayOfMonth() == 30
    - self.getDayOfWeek() == 4 && self.getDayOfYear() == 30
    - self.getHours() == 23 && self.getMinutes() == 30 && self.getSeconds() == 15 && self.getMilliseconds() == 250
    - self.getHours() == 0
    - self.getHours('Asia/Kolkata') == 5 && self.getHours('-01:00') == 22
    - self.getHours('Nowhere') == 1
    - string(self) == '2030-01-31T23:30:15.25Z'
    - string(self) == '2030-07-01T02:00:00+02:00'
    - timestamp(int(self)) == self
    - type(self) == google.protobuf.Timestamp
dates:
  schema: {type: string, format: date}
  values: ['2030-01-31']
  rules: ["self == timestamp('2030-01-31T00:00:00Z')"]
durations:
  schema: {type: string, format: duration}
  values: ['90m', '2 days', '1.5s']
  rules: ["self > duration('1h')", 'self.getHours() == 48', 'self.getMinutes() == 90', 'self.getMilliseconds() == 1500', "string(self) in ['5400s', '1.5s']", 'int(self) == 1500000000']
bytes:
  schema: {type: string, format: byte, maxLength: 20}
  values: ['aGk=', 'aGlp', '+/+/']
  rules: ["self == b'hi'", 'size(self) == 3']
quantities:
  schema: {type: string, maxLength: 30}
  values: ['1', '1000m', '1.5Gi', '1Gi', '-2k', '1.5k', '1e3', '1.0', '0', '100Ei', '9999999999999999999', '1GB', '']
  rules:
    - isQuantity(self)
    - quantity(self).isInteger()
    - quantity(self).asInteger() >= 1000
    - quantity(self).asApproximateFloat() == 1.0
    - sign(quantity(self)) == -1
    - quantity(self) == quantity('1')
    - quantity(self).isGreaterThan(quantity('1Gi'))
    - quantity(self).isLessThan(quantity('1'))
    - quantity(self).compareTo(quantity('1k')) == 0
    - quantity(self).add(1).sub(quantity('500m')) == quantity('1.5')
    - quantity(self).add(quantity('1')).sub(1).isInteger()
addresses:
  schema: {type: string, maxLength: 50}
  values: ['10.0.0.1', '010.0.0.1', '127.0.0.1', '0.0.0.0', '169.254.0.1', '224.0.0.1', '255.255.255.255', '::1', '2001:DB8::1', 'fe80::1', 'ff02::1', '::ffff:1.2.3.4', 'fe80::1%a', 'x']
  rules:
    - isIP(self)
    - ip(self).family() == 4
    - ip.isCanonical(self)
    - string(ip(self)) == self
    - ip(self) == ip('2001:db8::1')
    - ip(self).isUnspecified() || ip(self).isLoopback()
    - ip(self).isLinkLocalUnicast()
    - ip(self).isLinkLocalMulticast()
    - ip(self).isGlobalUnicast()
    - cidr('10.0.0.0/8').containsIP(self)
    - cidr('::/0').containsIP(ip(self))
ranges:
  schema: {type: string, maxLength: 50}
  values: ['10.1.0.0/16', '10.1.2.3/8', '10.0.0.0/7', '10.0.0.0/08', '2001:db8::/32', '::ffff:1.2.3.0/120', '10.0.0.0']
  rules:
    - isCIDR(self)
    - cidr('10.0.0.0/8').containsCIDR(self)
    - cidr(self).containsCIDR(cidr('10.1.1.0/24'))
    - cidr(self) == cidr(self).masked()
    - cidr(self).prefixLength() == 8 && cidr(self).ip() == ip('10.1.2.3')
    - string(cidr(self)) == self
URLs:
  schema: {type: string, maxLength: 60}
  values: ['HTTPS://u@a.io:80/a b/é?k=1&k=2+3&j#f', 'http://[::1]:9/a%2Fb', '/p?a;b=1', 'mailto:a@b', 'a.io', '//a/b']
  rules:
    - isURL(self)
    - url(self).getScheme() == 'https'
    - url(self).getHost() in ['a.io:80', '[::1]:9', 'a']
    - url(self).getHostname() in ['a.io', '::1']
    - url(self).getPort() == ''
    - url(self).getEscapedPath() in ['/a%20b/%C3%A9', '/a%2Fb', '/p', '/b']
    - "url(self).getQuery() == {'k': ['1', '2 3'], 'j': ['']}"
    - url(self).getQuery().size() == 0
versions:
  schema: {type: string, maxLength: 30}
  values: ['1.2.3', 'v1.2', '01.02.03', '1.2.3-rc.10+b', '1.2.3-rc.2', '1.2.3-01', '1.2.3+x', '1', '1.2-rc']
  rules:
    - isSemver(self)
    - isSemver(self, true)
    - semver(self) == semver('1.2.3')
    - semver(self, true).isLessThan(semver('1.2.3-rc.9'))
    - semver(self).isGreaterThan(semver('1.2.3-1'))
    - semver(self).compareTo(semver('1.2.3')) == -1
    - semver(self, true).major() == 1 && semver(self, true).minor() == 2 && semver(self, true).patch() == 0
named formats:
  schema: {type: string, maxLength: 40}
  values: ['a', 'a-', '1a', 'a.b', 'a.b/C', '', '/a', 'aGk=', '2030-01-31', '2030-01-31T00:00:00Z', 'uuid']
  rules:
    - format.dns1123Label().validate(self).hasValue()
    - format.dns1123Subdomain().validate(self).hasValue()
    - format.dns1035Label().validate(self).hasValue()
    - format.dns1123LabelPrefix().validate(self).hasValue()
    - format.dns1123SubdomainPrefix().validate(self).hasValue()
    - format.dns1035LabelPrefix().validate(self).hasValue()
    - format.qualifiedName().validate(self).hasValue()
    - format.labelValue().validate(self).hasValue()
    - format.uri().validate(self).hasValue()
    - format.uuid().validate(self).hasValue()
    - format.byte().validate(self).hasValue()
    - format.date().validate(self).hasValue()
    - format.datetime().validate(self).hasValue()
    - format.named(self).hasValue()
joining:
  schema: {type: array, maxItems: 5, items: {type: string, maxLength: 5}}
  values: [[a, b], []]
  rules: ["self.join('-') == 'a-b'", "self.join() == 'ab'", "self.min() == 'a'"]
stored value of another type:
  schema: {type: object, properties: {n: {type: integer}, m: {type: integer}}}
  updates: [[{n: x, m: 1}, {n: x, m: 2}]]
  rules: ['self.n > 0', 'self.m > 0', 'has(self.n)']
syntax:
  schema: {type: string, maxLength: 5}
  values: ['a\b']
  rules:
    - "self == r'a\\b'"
    - "self == R\"\"\"a\\b\"\"\""
    - "self == '''a\\\\b'''"
    - "self == '\\x61\\134\\u0062'"
    - "self == '\\U00000061\\X5cb'"
    - "bytes(self) == br'a\\b'"
    - "size(b'é\\xff') == 3"
    - "self != '\\?\\`'"
    - "[,] == []"
    - "{,} == {}"
    - "[1,] == [1]"
    - "0x1F == 31 && 0x1fu == 31u"
    - ".5 + 1e1 + 1E-1 > 10.5"
    - "--size(self) == 3"
    - "---size(self) == -3"
    - "- -1 == 1"
    - "2 -1 == 1"
    - "!!true"
    - "1 < 2 == true"
    - "true ? (false ? false : true) : false"
    - "false ? false : true ? true : false"
    - "1 in [1] in [true]"
    - "{'if': 1}.if == 1"
    - "[?optional.none(), 1] == [1]"
    - "{?'a': optional.of(1)} == {'a': 1}"
    - "size(self) == 3 // a comment"
broken syntax:
  schema: {type: string, maxLength: 5}
  rules:
    - "bytes(self) == rb'a\\b'"
    - "size(b'\\u00e9') == 2"
    - "self != '\\q'"
    - "self != '\\ud800'"
    - "self != '\\400'"
    - "self != 'a"
    - "[1,,] == [1]"
    - "size(self,) == 3"
    - "0X1F == 31"
    - "18446744073709551616u > 1u"
    - "1. == 1.0"
    - "1e999 > 1.0"
    - "-1u == 1u"
    - "!-1"
    - "-!true"
    - "true ? false ? false : true : false"
    - "if == 1"
    - "{'in': 1}.in == 1"
    - "{'a': 1}.?size() == 1"
    - "size(self) = 3"
    - "true & true"
    - "size(self) {} == 3"
    - "TRUE"
