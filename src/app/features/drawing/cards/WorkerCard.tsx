import { act } from '@app/state/actions';
import { useDrag } from '@app/state/drag';
import { bringWorkerBack, takeWorkerDown, usePlayed } from '@app/state/scenario';
import { cardAt } from '@app/state/selection';
import { IconButton } from '@app/ui/Button';
import { REPEATS } from '@app/ui/repeats';
import { RoleIcon } from '@app/ui/RoleIcon';
import { resizeEdit } from '@core/advice/drop';
import { countIn, namesOf, type WorkersItem } from '@core/layout/items';
import {
  downOn,
  stateOf,
  stateOfPlace,
  testedStateOf,
  workerCount,
  workerHealth,
  workerLines,
  workerTaints,
} from '@core/layout/words';
import { poolSize } from '@core/model/queries';
import { plural } from '@core/model/words';
import { Undo2 } from 'lucide-react';
import type { SyntheticEvent } from 'react';
import { startDrag } from '../drag/drag';
import { Badges } from './Badges';
import { Name } from './Name';
import { Stepper } from './Stepper';
import { HealthTag, Tag } from './Tag';
import { usePart } from './use-part';

const isOnStepper = ({ target }: SyntheticEvent) => target instanceof Element && target.closest('.stepper') !== null;

export function WorkerCard({ item }: { item: WorkersItem }) {
  const { pool, zone, host, most, change } = item;
  const { mode, findings, control, looks, ...part } = usePart(cardAt(pool.name, item), namesOf(item), item);
  const played = usePlayed();
  const state = stateOf(item, played);
  const isDragged = useDrag(({ dragged }) => typeof dragged === 'object' && dragged.id === item.id);

  const here = workerCount(item, played);
  const where = host === undefined ? (zone === undefined ? '' : ` in ${zone}`) : ` on ${host}`;
  const place = pool.over ? '' : where;
  const [down, cordoned] = [workerHealth(item, 'down'), workerHealth(item, 'cordoned')];
  const tainted = workerTaints(item);
  const [first, ...rest] = workerLines(item);
  const worker = { pool: pool.name, zone, host };
  const isPlaceDown = stateOfPlace(zone, host, played) === 'down';

  function activate() {
    if (mode !== 'testing') part.activate();
    else if (!isPlaceDown) takeWorkerDown(worker);
  }

  function setCount(count: number) {
    const said = `${pool.name} has ${plural(count, 'worker')}${place}`;
    act([resizeEdit(item, count)], said);
  }

  return (
    <>
      <div
        role="group"
        tabIndex={0}
        className="machine worker-card vstack nopan"
        aria-label={[`Pool ${pool.name}`, down, cordoned, tainted].filter(Boolean).join(', ')}
        aria-description={`${here} in ${zone ?? 'an unknown zone'}${host === undefined ? '' : where}`}
        data-selection={control['data-selection']}
        data-change={isDragged ? 'left' : change}
        data-state={state}
        data-down={!change && countIn(item, 'down') >= Math.max(1, most) ? true : undefined}
        onClick={(event) => !isOnStepper(event) && activate()}
        onKeyDown={(event) => event.target === event.currentTarget && ['Enter', ' '].includes(event.key) && activate()}
        onPointerDown={(event) => mode === 'editing' && !isOnStepper(event) && startDrag(event, item)}
        {...looks}
        {...(mode === 'testing' && REPEATS)}
      >
        <div className="card-line hstack">
          <RoleIcon kind="workers" />
          <span className="pool-name" title={pool.name}>
            <Name text={pool.name} />
          </span>
          {mode === 'testing' && !isPlaceDown && downOn(item, played) > 0 && (
            <IconButton
              compact
              icon={Undo2}
              className="push"
              label={`Bring back a worker of ${pool.name}${where}`}
              onClick={(event) => {
                event.stopPropagation();
                // The button goes with the last worker that it brings back.
                if (downOn(item, played) === 1) event.currentTarget.closest<HTMLElement>('.worker-card')?.focus();
                bringWorkerBack(worker);
              }}
            />
          )}
          {mode === 'editing' ? (
            <Stepper
              label={`${pool.name} workers${place}`}
              value={pool.over ? poolSize(pool) : most}
              text={pool.over && here}
              onChange={setCount}
            />
          ) : (
            <strong className="push" data-tone={down && 'error'}>
              {here}
            </strong>
          )}
        </div>
        <div className="card-facts hstack">
          {mode === 'editing' && <HealthTag text={down} />}
          <span className="truncate" title={first}>
            {first}
          </span>
          <Tag of={change ?? testedStateOf(item, played)} />
        </div>
        {rest.map((line) => (
          <div key={line} className="card-facts truncate" title={line}>
            {line}
          </div>
        ))}
      </div>
      <Badges findings={findings} />
    </>
  );
}
