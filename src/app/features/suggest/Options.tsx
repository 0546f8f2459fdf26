import { openDesign, useDesign } from '@app/state/editor';
import { reportOf } from '@app/state/report';
import { useView } from '@app/state/view';
import { notify } from '@app/ui/notices';
import { closeDialog } from '@app/ui/open-dialog';
import type { SuggestRequest } from '@core/advice/suggest/request';
import { suggest } from '@core/advice/suggest/suggest';
import { withTraffic } from '@core/analysis/cost';
import { LEFT_OUT, priceNotes } from '@core/analysis/cost-words';
import type { Design } from '@core/model/design';
import { isBlank } from '@core/model/queries';
import { plural } from '@core/model/words';
import { useMemo } from 'react';
import { OptionCard } from './OptionCard';
import { Tick, type Ticks } from './Ticks';

function openOption(design: Design, title: string): void {
  closeDialog();
  openDesign({ design });
  useView.setState({ tab: 'findings' });
  notify({ message: `Opened "${title}" as a new design.` });
}

export function Options({
  request,
  bringsWorkloads,
  ...ticks
}: Ticks & { request: SuggestRequest; bringsWorkloads: boolean }) {
  const design = useDesign();
  const open = useMemo(() => withTraffic(design, request.trafficGB), [design, request.trafficGB]);
  const baseline = isBlank(design) ? undefined : { design: open, commitMs: reportOf(design).etcd?.commitMs };
  const result = suggest(request);
  const { options, reason } = result.ok ? result.value : { options: [], reason: result.problems[0].message };
  const [best] = options;

  return (
    <>
      <p role="status" className={reason ? 'callout' : 'muted small'}>
        {best ? `${plural(options.length, 'layout')} for this goal` : <strong>No layout to suggest</strong>}
        {options.length > 1 && ', ranked by the largest round trip'}
        {options.some((option) => option.isEstimated !== best?.isEstimated) && ', measured ahead of estimated'}.{' '}
        {reason}
        {best && !reason && `Each opens as a new design${baseline ? ', and is compared here with the open one' : ''}.`}
      </p>
      {best && (
        <>
          <ol className="list" aria-label="Suggestions">
            {options.map((option, index) => (
              <OptionCard
                key={index}
                option={option}
                rank={index + 1}
                baseline={baseline}
                workloadsFrom={bringsWorkloads ? design : undefined}
                tick={<Tick option={option} {...ticks} />}
                onOpen={(opened) => openOption(opened, option.title)}
              />
            ))}
          </ol>
          <p className="muted small">{[...priceNotes(best.cost), LEFT_OUT].join(' ')}</p>
        </>
      )}
    </>
  );
}
