// Which names announce a credential, and which values only stand for one.

const PASSWORD =
  'pass(?:word|wd|phrase)|(?<![a-z])(?:pass|pw)|(?:admin|db|require|root|user)pass|pwd';
const KEY_USE =
  'access|account|admin|api|app|auth|client|cookie|encryption|hmac|jwt|licen[cs]e|master|private|secret|session|signing|ssh';
const VENDOR =
  'algolia|anthropic|datadog|mailchimp|mailgun|new_?relic|openai|pagerduty|paypal|postmark|sendgrid|stripe|twilio';
const QUALIFIER = String.raw`\d|admin|b(?:ase)?64|base|dev|hash|new|old|prod(?:uction)?|root|staging|test|value`;

/** How the name of a password, token or key ends, as a pattern for any case. */
export const TELLING = `(?:${PASSWORD}|secret|token|credentials?|authorization|(?:${KEY_USE}|${VENDOR})[_.-]?key|key-data)(?:[_.-]?(?:${QUALIFIER}))?`;

const TELLING_NAME = new RegExp(`${TELLING}$`, 'i');

/** These name a Secret, a switch or an upstream of nginx. */
const HARMLESS_NAME =
  /((\/.{0,63}|(existing|pull|tls|cert)[_.-]?)secret|automountServiceAccountToken|(proxy|cgi|grpc)_pass)$/i;

const isTellingName = (name: string) => TELLING_NAME.test(name) && !HARMLESS_NAME.test(name);

/** Long, or with digits here and there among its letters. */
const RANDOM = /^(?=.*\d)(?=.*[a-z])[\w+/=-]{20,}$|^(?=[a-z\d]{8,}$)[a-z]*(\d+[a-z]+){2}/i;

/** `MAPS_KEY` and `CACHE_KEY` differ only in how their values look. */
const isRandomKey = (name: string, value: string) =>
  /(?<!PUBLIC)_KEY$/.test(name) && RANDOM.test(value);

/** Variables or templates with text joined on, as in `$(PREFIX)-abc`. A path or a next setting is not. */
const PARTLY_WRITTEN = /^(?:(?:\$\(\w+\)|\$\{\w+\}|\{\{[^{}]*\}\})[-.:=+@!#%*^~?]*){1,8}\w/;

const STAND_INS = [
  /^([01]?|true|false|yes|no|null|REDACTED|<.*>)$/,
  // A variable or a template, unless it has a default.
  new RegExp(String.raw`^\$([A-Z_][A-Z\d_]*|[a-z_]*${TELLING})[;,)]?$`),
  /^(\$[({](?!\w+:?[-=][^$}])|\{\{)/,
  /^(Bearer|Basic) (\$\(\w+\)|\$\{\w+\})$/,
  // A path. Base64 can start with a slash too.
  /^(\/[a-z\d_./-]+|(\.{1,2}|~|\/(etc|home|mnt|opt|run|tmp|usr|var))\/\S+|\/\S+\.[a-z]{3,4})$/,
  // Code, and the rest of a command after a prompt.
  /^[a-z_.]+[[(]($|.*[\])][;,]?$)|^\s+[&;|]/,
];

export const isStandIn = (value: string) =>
  !PARTLY_WRITTEN.test(value) && STAND_INS.some((pattern) => pattern.test(value));

export const announcesCredential = (name: string, value: string) =>
  isTellingName(name) || isRandomKey(name, value);
