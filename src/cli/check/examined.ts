// What `check` learns of one argument. Every format prints from this.
import type { Regression } from '@core/advice/regressions/regression';
import type { Place } from '@core/import/places';
import type { Design } from '@core/model/design';
import type { Report } from '@core/rules/report';
import type { Finding } from '@core/rules/rule';

export type { Place };
export type Placed<Found> = Found & { place: Place };

export const NEW_FILE = 'It is new, and has nothing to be held against.';

export type Fault = Placed<{ message: string }>;

export interface Against {
  /** What it was held against. A new file has nothing. */
  label?: string;
  /** Why that could not be read. */
  fault?: Fault;
  regressions: Placed<Regression>[];
}

export interface Checked {
  label: string;
  status: number;
  /** With the goal that was asked for. */
  design: Design;
  report: Report;
  /** The cluster as a whole. */
  place: Place;
  findings: Placed<Finding>[];
  against?: Against;
  /** Those of an import. */
  caveats?: string;
}

export interface Unread {
  label: string;
  status: 2;
  fault: Fault;
}

export type Examined = Checked | Unread;

export const isUnread = (one: Examined): one is Unread => 'fault' in one;

export const faultOf = (one: Examined): Fault | undefined => (isUnread(one) ? one.fault : one.against?.fault);

export const isNew = (one: Examined): one is Checked => !isUnread(one) && !!one.against && !one.against.label;
