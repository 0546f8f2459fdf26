import { CopyButton } from '@app/ui/CopyButton';
import type { Ends } from '@core/import/round-trips/places';
import { pingCommand } from '@core/import/round-trips/to-measure';
import type { Design } from '@core/model/design';

export function HowToMeasure({ design, ends }: { design: Design; ends: Ends }) {
  const { command, from, to, hasAddress } = pingCommand(design, ends);
  return (
    <>
      <p>
        Run this on {from ?? 'a machine'} in <strong>{ends[0]}</strong>,{' '}
        {hasAddress ? 'to reach' : 'with the address of'} {to ?? (ends[0] === ends[1] ? 'another' : 'a machine')} in{' '}
        <strong>{ends[1]}</strong>. On Windows, write -n for -c.
      </p>
      <div className="ping-command hstack">
        <code className="mono">{command}</code>
        <CopyButton className="push" variant="ghost" compact aria-label="Copy the command" text={() => command} />
      </div>
    </>
  );
}
