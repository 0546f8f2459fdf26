import { TextField } from '@app/ui/fields';
import type { Commit } from '@app/ui/use-typing';
import { TRAFFIC_LEFT_OUT } from '@core/analysis/cost-words';
import { readTraffic } from '@core/analysis/typed-traffic';

interface TrafficFieldProps {
  value: number | undefined;
  /** What is said once there is a figure. */
  hint?: string;
  /** Its dialog starts with the focus here. */
  isFirst?: boolean;
  onCommit: Commit<number | undefined>;
}

export function TrafficField({ value, hint, isFirst, onCommit }: TrafficFieldProps) {
  function commit(text: string | undefined) {
    if (text === undefined) return onCommit(undefined);
    const read = readTraffic(text);
    return read.ok ? onCommit(read.value) : read;
  }
  return (
    <TextField
      label="Traffic between workloads, in GB a month"
      placeholder="Such as 5000, or 20 TB"
      hint={value === undefined ? `${TRAFFIC_LEFT_OUT} until you give this.` : hint}
      data-autofocus={isFirst || undefined}
      value={value?.toString()}
      onCommit={commit}
    />
  );
}
