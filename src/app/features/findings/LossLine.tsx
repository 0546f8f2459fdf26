import { playScenario, pointAt, stopPointingAt } from '@app/state/scenario';
import { useView } from '@app/state/view';
import { Settling } from '@app/ui/Settling';
import { fitTest } from '@core/analysis/failure-test';
import type { Cell, LossRow } from '@core/analysis/loss-table';
import type { Design } from '@core/model/design';
import { goalCovers } from '@core/model/queries';
import { isEqual } from 'es-toolkit';
import { Check, CircleHelp, X } from 'lucide-react';
import { useEffect, useMemo, type PointerEvent } from 'react';

/** "16 of 24": the whole is the same in each row, so it is shown once, in the column's head. */
export function partsOf({ text }: Cell): { left: string; whole: string } {
  const [left = '', whole = ''] = text.split(/ (?=of )/);
  return { left, whole };
}

/** "2 out, 1 degraded" breaks only at its comma. */
const unbroken = (text: string) => text.replace(/(?<!,) /g, '\u00a0');

function Figure({ cell }: { cell: Cell & { share?: number } }) {
  const { left, whole } = partsOf(cell);
  return (
    <div data-ok={String(cell.ok)}>
      {left}
      {whole && <span className="visually-hidden"> {whole}</span>}
      {cell.ok === false && cell.text !== 'down' && <X size={11} strokeWidth={3} role="img" aria-label="not enough" />}
      {cell.share !== undefined && <span className="share" style={{ backgroundSize: `${100 * cell.share}%` }} />}
    </div>
  );
}

interface LossLineProps {
  design: Design;
  row: LossRow;
  /** For the workloads, as is the next. */
  isWaiting: boolean;
  hasFailed: boolean;
}

/** Pointing at it or reaching it by a key plays the loss on the canvas. A click makes a test of it. */
export function LossLine({ design, row, isWaiting, hasFailed }: LossLineProps) {
  const { label, level, survives, scenario, etcd, api, workers, capacity, workloads } = row;
  // The same object for as long as the row means the same loss, however often the rows are made anew.
  const key = JSON.stringify(scenario);
  const test = useMemo(() => JSON.parse(key) as typeof scenario, [key]);
  const isTested = useView((state) => !!state.scenario && isEqual(state.scenario, fitTest(design, test)));
  const leave = () => stopPointingAt(test);
  useEffect(() => () => stopPointingAt(test), [test]);

  // A move, since a row that comes up under a resting pointer is not being pointed at. Nor is one under a drag.
  const point = ({ pointerType, buttons }: PointerEvent) => pointerType !== 'touch' && buttons === 0 && pointAt(test);
  const [Mark, said] =
    survives === null ? [CircleHelp, 'Unknown'] : survives ? [Check, 'Survived'] : [X, 'Not survived'];

  return (
    <tr
      data-in-goal={goalCovers(design.survive, level) || undefined}
      data-survives={String(survives)}
      aria-current={isTested || undefined}
      onPointerMove={point}
      onPointerLeave={leave}
      onClick={() => playScenario(test)}
    >
      <th scope="row">
        <button
          type="button"
          aria-description={`${said}. Press to test it.`}
          onFocus={({ target }) => target.matches(':focus-visible') && pointAt(test)}
          onBlur={leave}
        >
          <Mark size={13} strokeWidth={3} />
          <span>{label}</span>
        </button>
      </th>
      {[etcd, api, workers, ...capacity].map((cell, column) => (
        <td key={column}>
          <Figure cell={cell} />
        </td>
      ))}
      {workloads && (
        <td className="loss-workloads">
          <Settling isWaiting={isWaiting}>
            <Figure cell={{ ...workloads, text: hasFailed ? 'unknown' : unbroken(workloads.text) }} />
          </Settling>
        </td>
      )}
    </tr>
  );
}
