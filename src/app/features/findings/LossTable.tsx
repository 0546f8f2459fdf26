import { useDesign } from '@app/state/editor';
import { useJudgement } from '@app/state/report';
import { useSearch } from '@app/ui/use-search';
import { HEADINGS } from '@core/analysis/capacity-words';
import { lossTable, MOST_HOST_ROWS, placeRow, placesLost, type Cell } from '@core/analysis/loss-table';
import { clsx } from 'clsx';
import { useMemo, useRef, type CSSProperties, type KeyboardEvent, type RefObject } from 'react';
import { useResizeObserver } from 'usehooks-ts';
import { LossLine, partsOf } from './LossLine';
import { useCalledIntoView } from './use-called-into-view';
import './loss-table.css';

/** Past this many hosts, zones and regions, each is found by a search, which shows this many at a time. */
const PAGE_SIZE = 12;
/** About what a row's mark, a letter of its name and one of its figures take. */
const PX = { mark: 34, letter: 7, figure: 54 };
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

function step(event: KeyboardEvent<HTMLElement>): void {
  const by = STEPS[event.key];
  if (!by) return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>('th button')];
  buttons[buttons.findIndex((button) => button === event.target) + by]?.focus();
}

export function LossTable() {
  const design = useDesign();
  const { report, isWaiting, failure } = useJudgement(design);
  const [summary, places] = useMemo(() => [lossTable(design, report), placesLost(design, report)], [design, report]);
  const { shown, input, rest } = useSearch(places, ({ kind, name }) => `${kind} ${name}`, PAGE_SIZE);
  const hasSearch = places.length > PAGE_SIZE || places.filter(({ kind }) => kind === 'host').length > MOST_HOST_ROWS;
  const isSearching = hasSearch && input.value.trim() !== '';
  const rows = isSearching ? shown.map((loss) => placeRow(design, report, loss)) : summary;

  const frame = useRef<HTMLElement>(null);
  const { width = Infinity } = useResizeObserver({ ref: frame as RefObject<HTMLElement> });
  useCalledIntoView(frame);

  const [first] = summary;
  if (!first) return null;
  const columns: [string, Cell | undefined][] = [
    ['etcd', first.etcd],
    ['API', undefined],
    ['Workers', first.workers],
    ...first.capacity.map((cell): [string, Cell] => [HEADINGS[cell.resource], cell]),
  ];
  if (first.workloads) columns.push(['Workloads', undefined]);
  // Where no room is left for a name beside its figures, it stands over them.
  const letters = Math.max(...summary.flatMap(({ label }) => label.split(' ').map(({ length }) => length)));
  const isStacked = PX.mark + PX.letter * letters + PX.figure * columns.length > width;
  const title = `If this is lost${design.maintenance ? ' while any one machine is out' : ''}`;

  return (
    <section ref={frame} className="losses" aria-label="Losses" tabIndex={-1} onKeyDown={step}>
      <h3>{title}</h3>
      <p className="muted small">
        What is left. <span className="by-pointer">Point at a row to see it, and click to test it.</span>
        <span className="by-touch">Tap a row to test it.</span>
      </p>
      {hasSearch && <input {...input} aria-label="Search the losses" placeholder="Find a host, zone or region" />}
      <table
        className={clsx('loss-table', { stacked: isStacked })}
        style={{ '--figures': columns.length } as CSSProperties}
        aria-label={title}
      >
        <thead>
          <tr>
            <th scope="col">
              <span className="visually-hidden">Lost</span>
            </th>
            {columns.map(([heading, cell]) => (
              <th key={heading} scope="col">
                {heading} <span className="whole">{cell && partsOf(cell).whole}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <LossLine
              key={`${row.kind} ${row.label}`}
              {...{ design, row, isWaiting }}
              hasFailed={failure !== undefined}
            />
          ))}
        </tbody>
      </table>
      {isSearching && rest}
    </section>
  );
}
