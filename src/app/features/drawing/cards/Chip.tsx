import { settingsCommand } from '@app/features/settings';
import { useDrag } from '@app/state/drag';
import { useEditor } from '@app/state/editor';
import { usePlayed } from '@app/state/scenario';
import { useMode } from '@app/state/view';
import { runCommand } from '@app/ui/command';
import { KIND_LABELS, RoleIcon } from '@app/ui/RoleIcon';
import { hardwareOf } from '@core/layout/hardware';
import { namesOf, type ManagedItem, type NodeItem } from '@core/layout/items';
import { joinNotes, nodeHealth, nodeNotes, nodeStatus, stateOf, testedStateOf } from '@core/layout/words';
import { isWorker, kindOf } from '@core/model/queries';
import { Cloud, Lock } from 'lucide-react';
import { startDrag } from '../drag/drag';
import { Badges } from './Badges';
import { mustStayUp } from './must-stay-up';
import { Name } from './Name';
import { HealthTag, Tag } from './Tag';
import { usePart } from './use-part';
import { useShown } from './use-shown';

export function Chip({ item }: { item: NodeItem }) {
  const { node, zone, change } = item;
  const { mode, findings, activate, control, looks } = usePart({ kind: 'node', id: node.name }, namesOf(item));
  const played = usePlayed();
  const [state, tested, health] = [stateOf(item, played), testedStateOf(item, played), nodeHealth(node)];
  const isHeld = useEditor(({ design }) => mode === 'editing' && mustStayUp(design).has(node.name));
  const isDragged = useDrag(({ dragged }) => typeof dragged === 'object' && dragged.id === item.id);
  const roles = `${KIND_LABELS[kindOf(node)].toLowerCase()}${node.learner ? ' learner' : ''}${isWorker(node) ? ' + worker' : ''}`;
  const onHost = node.host ? `, on ${node.host}` : '';
  const place = `${zone ?? 'zone unknown'}${onHost}`;
  const { type, size } = useShown((design) => hardwareOf(design, item));
  const note = joinNotes([nodeNotes(node), !health && (type || size)]);
  const status = [...nodeStatus(node), change, health, !(health && tested === 'up') && tested].filter(Boolean);

  return (
    <>
      <button
        type="button"
        className="machine chip nopan hstack"
        aria-label={[node.name, roles, place, ...status].join(', ')}
        aria-description={isHeld ? 'Must stay up' : undefined}
        title={[`${node.name}: ${roles}${onHost}`, ...status, ...(isHeld ? ['must stay up'] : [])].join(', ')}
        data-change={isDragged ? 'left' : change}
        data-state={state}
        data-down={!change && health ? true : undefined}
        onClick={activate}
        onPointerDown={(event) => mode === 'editing' && startDrag(event, item)}
        {...control}
        {...looks}
      >
        <span className="role-icons">
          <RoleIcon kind={kindOf(node)} />
          {isWorker(node) && <RoleIcon kind="workers" />}
        </span>
        <span className="chip-words">
          <Name text={item.label} />
          {(health || note || isHeld) && (
            <span className="chip-status hstack">
              <HealthTag text={health} />
              {isHeld && !health && (
                <span className="held hstack">
                  <Lock size={10} strokeWidth={3} />
                  keep up
                </span>
              )}
              {note && <span className="muted truncate">{note}</span>}
            </span>
          )}
        </span>
        <Tag of={change ?? tested} />
      </button>
      <Badges findings={findings} />
    </>
  );
}

export function ManagedChip({ item }: { item: ManagedItem }) {
  const isEditing = useMode() === 'editing';
  const state = stateOf(item, usePlayed());
  return (
    <button
      type="button"
      className="machine chip managed hstack"
      aria-label={`Managed control plane, ${item.zone ?? 'zone unknown'}`}
      data-change={item.change}
      data-state={state}
      onClick={() => isEditing && runCommand(settingsCommand)}
    >
      <Cloud size={16} color="var(--controller)" />
      Managed
      <Tag of={item.change ?? state} />
    </button>
  );
}
