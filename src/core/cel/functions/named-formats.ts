import { dnsLabel, dnsLabelStartingWithLetter, dnsSubdomain } from '../../base/formats.ts';
import { type Format, labelValue, qualifiedName } from '../../base/formats.ts';
import { prefixFault } from '../../rules/metadata.ts';
import { stringFormat } from '../../schema/openapi/formats.ts';
import { type Overload, overload } from '../overload.ts';
import { Box, NONE, optional } from '../value.ts';

function schemaFormat(name: string): [string, Format] {
  const format = stringFormat(name);
  return [
    name,
    (text) => (format?.test(text) ? undefined : `This must be ${format?.description}.`),
  ];
}

const FORMATS = new Map<string, Format>([
  ['dns1123Label', dnsLabel],
  ['dns1123Subdomain', dnsSubdomain],
  ['dns1035Label', dnsLabelStartingWithLetter],
  ['dns1123LabelPrefix', (text) => prefixFault(text, dnsLabel)],
  ['dns1123SubdomainPrefix', (text) => prefixFault(text, dnsSubdomain)],
  ['dns1035LabelPrefix', (text) => prefixFault(text, dnsLabelStartingWithLetter)],
  ['qualifiedName', qualifiedName],
  ['labelValue', labelValue],
  ...['uri', 'uuid', 'byte', 'date', 'datetime'].map(schemaFormat),
]);

export const FORMAT_NAMES = [...FORMATS.keys()];

export const NAMED_FORMATS: Overload[] = [
  ...FORMAT_NAMES.map((name) => overload(`format.${name}`, [], () => new Box('format', name))),
  overload('format.named', ['string'], (name) =>
    FORMATS.has(name) ? optional(new Box('format', name)) : NONE,
  ),
  overload('.validate', ['format', 'string'], (name, text) => {
    const fault = FORMATS.get(name)?.(text);
    return fault ? optional([fault]) : NONE;
  }),
];
