import type { Range } from '../../base/text.ts';
import type { ChartFile } from '../chart/chart-file.ts';

/** A template's text: a file, or a string that was given to `tpl`. */
export interface TemplateText {
  text: string;
  file?: ChartFile;
}

/** A stretch of a template. */
export interface Site extends Range {
  within: TemplateText;
}

export type Term = Range &
  (
    | { kind: 'constant'; value: string | boolean | number | bigint | undefined }
    | { kind: 'dot' }
    | { kind: 'variable'; name: string }
    | { kind: 'function'; name: string }
    | { kind: 'group'; pipeline: Pipeline }
    | { kind: 'field'; of: Term; name: string }
  );

export interface Command extends Range {
  head: Term;
  operands: Term[];
}

export interface Pipeline {
  variables: string[];
  /** It has `=` where a declaration has `:=`. */
  assigns: boolean;
  commands: Command[];
}

/** Its range runs to its `end`. */
export interface Control extends Range {
  kind: 'if' | 'with' | 'range';
  pipeline: Pipeline;
  body: Statement[];
  otherwise: Statement[];
}

export type Statement =
  | Control
  | (Range &
      (
        | { kind: 'text' | 'break' | 'continue' }
        | { kind: 'action'; pipeline: Pipeline }
        | { kind: 'template'; name: string; pipeline: Pipeline | undefined }
      ));

/** A file's body, or what a `define` or `block` names. */
export interface Definition {
  within: TemplateText;
  statements: Statement[];
  /** It has only white space, and so replaces no other. */
  isBlank: boolean;
}

export interface ParsedTemplate {
  body: Definition;
  definitions: ReadonlyMap<string, Definition>;
}

/** Why a template cannot be read or run. */
export class TemplateError extends Error {
  /** Where it happened, and then each `include` that led there. */
  readonly sites: Site[];
  /** One of our limits stopped it, and Helm might have finished. */
  readonly isOverrun: boolean;

  constructor(message: string, site: Site, isOverrun = false) {
    super(message);
    this.sites = [site];
    this.isOverrun = isOverrun;
  }
}
