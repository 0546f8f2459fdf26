import type { Design, TargetId } from '../model/design';
import type { Group } from './groups';
import type { Block, Fields, Syntax, Value } from './hcl/tree';
import type { Hold } from './holds/hold';

/** A note that says what a zone's loss takes down, which the verdict must say too. */
export interface LossNote {
  code: 'endpoint-in-one-zone' | 'endpoint-behind-one-zone' | 'control-plane-in-one-zone';
  zone?: string;
  text: string;
}

/** Exact is about roles, zones, machine types, counts, labels and taints. Whatever else the user should know is a note. */
export type Rating =
  | { kind: 'exact' | 'changed'; differences: string[]; notes: string[]; losses: LossNote[] }
  | { kind: 'cannot'; reason: string; alternative?: TargetId };

/** A rating without its notes. */
export type Fit = { kind: 'exact' | 'changed'; differences: string[] } | { kind: 'cannot'; reason: string };

/** Gives the reason, as a sentence, when the design does not meet it. */
export type Precondition = (design: Design) => string | undefined;

export interface Variable {
  name: string;
  description: string;
  type: Syntax;
  /** Without one the variable is required, and needs an `example`. */
  default?: Value;
  /** For terraform.tfvars.example: a placeholder that plans. Commented out there if the variable has a default. */
  example?: Value;
  sensitive?: boolean;
  validations?: { condition: Syntax; message: string }[];
}

export interface Output {
  name: string;
  description: string;
  value: Value;
  sensitive?: boolean;
}

export interface RequiredProvider {
  /** Its last part is the provider's name. */
  source: string;
  version: string;
  /** The body of the root's `provider` block, where it needs one. */
  configuration?: (Fields | Block)[];
}

export interface Build {
  /** For main.tf. A string is a comment that stands alone. */
  blocks: (Block | string)[];
  variables: Variable[];
  outputs: Output[];
  /** Where a module needs another than ours do. */
  terraformVersion?: string;
  /** Every provider, those of nested modules too. */
  providers: RequiredProvider[];
  /** Markdown for the folder's README, one point each. It must hold no text from the design. */
  readme: string[];
}

type Remarks<Remark> = (design: Design) => (Remark | false | undefined)[];

export interface Target {
  id: TargetId;
  label: string;
  /** One sentence, for the picker. */
  summary: string;
  /** Tried in order. The rest see only designs that meet them all, and never a blank one. */
  requires: Precondition[];
  /** With none, it is exact. */
  differences?: Remarks<string>;
  notes: Remarks<string | LossNote>;
  build: (design: Design) => Build;
  /** What a plain apply must not remove or change. The cluster's target and provider are held besides. */
  holds: (design: Design) => Hold[];
  /** The groups of workers that it builds, with the ranges that they really get. Only a plan cuts one. */
  groups?: (design: Design) => Group[];
}
