import { importCommand } from '@app/features/import';
import { useTested } from '@app/state/scenario';
import { useShownDesign, useView } from '@app/state/view';
import { useWorkloadRows } from '@app/state/workloads/rows';
import { Alert } from '@app/ui/Alert';
import { Button } from '@app/ui/Button';
import { runCommand } from '@app/ui/command';
import { CopyButton } from '@app/ui/CopyButton';
import { useSearch } from '@app/ui/use-search';
import { describeTest } from '@core/analysis/failure-words';
import { hasWorkloads } from '@core/cluster/has-workloads';
import { DUMP_COMMAND } from '@core/import/kinds';
import type { Design } from '@core/model/design';
import { formatNumber, plural } from '@core/model/words';
import { onlyTakesRoom } from '@core/model/workloads';
import type { WorkloadRow } from '@core/workloads/rows';
import { Plus } from 'lucide-react';
import { useMemo, useState } from 'react';
import { editWorkload } from './edit-workload';
import { fateOf, WorkloadTable, type Line } from './WorkloadTable';
import './workloads.css';

const PAGE_SIZE = 50;

function Invitation() {
  return (
    <div className="panel-section stack">
      <h3>Do the applications survive?</h3>
      <p className="muted">
        Give what runs on the cluster, and see what each loss takes out at once, what comes back, what never does, and
        why.
      </p>
      <h4 className="eyebrow">From a cluster that you run</h4>
      <p className="callout hstack">
        <code>{DUMP_COMMAND}</code>
        <CopyButton variant="ghost" compact className="push" aria-label="Copy the command" text={() => DUMP_COMMAND} />
      </p>
      <Button onClick={() => runCommand(importCommand)}>Paste its output</Button>
      <p className="muted small">
        Or paste manifests, as <code>helm template</code> prints them, to run them on this design. Only what scheduling
        needs is kept: no environment, arguments or images.
      </p>
      <h4 className="eyebrow">Or by hand</h4>
      <Button icon={Plus} onClick={() => editWorkload()}>
        Add a workload
      </Button>
    </div>
  );
}

/** In the order of the rows, with those that they do not have yet first. */
function linesOf({ workloads = [] }: Design, rows: readonly WorkloadRow[]): Line[] {
  const named = new Map(rows.map((row, place) => [row.name, { row, place }]));
  return workloads
    .filter((workload) => !onlyTakesRoom(workload))
    .map((workload) => ({ workload, place: -1, ...named.get(workload.name) }))
    .sort((a, b) => a.place - b.place);
}

const textOf = ({ workload, row }: Line) =>
  [workload.name, workload.kind, row && fateOf(row).label, row?.loss?.text, ...(row?.why ?? [])].join(' ');

function goalText({ survive, maintenance }: Design): string {
  if (survive === 'none') return maintenance ? 'While any one machine is drained' : 'With nothing lost';
  return `Each one's worst fate, up to the loss of a ${survive}`;
}

export default function WorkloadsPanel() {
  const design = useShownDesign();
  const test = useTested()?.test;
  const preview = useView((state) => state.overlay?.caption);
  const { result, isWaiting, failure, retry } = useWorkloadRows();
  // While the next rows are waited for, the last ones keep their order and their room.
  const [rows, setRows] = useState<readonly WorkloadRow[]>([]);
  if (result && result.rows !== rows) setRows(result.rows);
  const hasRows = hasWorkloads(design) && failure === undefined;
  const lines = useMemo(() => linesOf(design, hasRows ? rows : []), [design, rows, hasRows]);
  const { shown, input, rest } = useSearch(lines, textOf, PAGE_SIZE);
  if (lines.length === 0) return <Invitation />;
  const others = (design.workloads?.length ?? 0) - lines.length;

  return (
    <div className="panel-section stack workloads">
      <div className="hstack">
        <input
          {...input}
          aria-label="Search the workloads"
          placeholder={`Search ${plural(lines.length, 'workload')}`}
        />
        <Button icon={Plus} aria-label="Add a workload" onClick={() => editWorkload()}>
          Add
        </Button>
      </div>
      <Alert>
        {failure !== undefined && (
          <>
            The workloads could not be worked out: {failure}.{' '}
            <button type="button" className="link" onClick={retry}>
              Try again
            </button>
          </>
        )}
      </Alert>
      <div>
        <h3>{test ? describeTest(design, test) : goalText(design)}</h3>
        <p className="muted small">
          {preview ? `${preview}.` : 'Pods left at once, and running after rescheduling.'}
          {test?.workers?.some(({ which }) => !which) && ' Of the workers on a card, the worst to lose is taken.'}
        </p>
      </div>
      <WorkloadTable lines={shown} isWaiting={isWaiting} />
      {rest}
      {others > 0 && (
        <p className="muted small">
          DaemonSets, jobs and static pods only take room, and are not listed: {formatNumber(others)} here.
        </p>
      )}
    </div>
  );
}
