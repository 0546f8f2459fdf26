import { InvalidArgumentError, Option } from 'commander';
import { readTraffic } from '@core/analysis/typed-traffic';
import { didYouMean, formatNumber, listOf } from '@core/model/words';

/** Parsers for commander's options. */
export const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from ${formatNumber(least)} to ${formatNumber(most)}.`);
};

/** `complaint` is for an option that is given twice. */
export const onlyOnce = (complaint: string) => (text: string, earlier: string | undefined) => {
  if (earlier === undefined) return text;
  throw new InvalidArgumentError(complaint);
};

export const oneOf =
  <Value extends string>(values: readonly Value[]) =>
  (text: string): Value => {
    const value = values.find((known) => known === text.toLowerCase());
    if (value) return value;
    throw new InvalidArgumentError(`It must be ${listOf(values, 'or')}.${didYouMean(text, values)}`);
  };

export const MAINTENANCE = 'the goal must hold while any one machine is out';

export interface Beside {
  with?: string[];
}

export const withOption = () =>
  new Option('--with <FILE>', 'manifests or pods to run on it, or a folder of them; may be repeated').argParser(
    (file, earlier?: string[]) => [...(earlier ?? []), file],
  );

export const trafficOption = () =>
  new Option('--traffic <GB>', 'what the workloads send each other in a month, such as 5000 or 20TB').argParser(
    (text) => {
      const read = readTraffic(text);
      if (read.ok) return read.value;
      throw new InvalidArgumentError(read.problems[0].message);
    },
  );
