import type { Design } from '../../model/design';

export const FEWEST_OPTIONS = 2;
export const MOST_OPTIONS = 4;

export interface Option {
  title: string;
  design: Design;
}

/** The first figure that any of them gives. */
export const trafficOf = (options: readonly Option[]): number | undefined =>
  options.find(({ design }) => design.trafficGB !== undefined)?.design.trafficGB;
