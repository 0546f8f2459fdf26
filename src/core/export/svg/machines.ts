import { SIZES, type Rect } from '../../layout/geometry';
import { hardwareOf } from '../../layout/hardware';
import { concerns, countIn, namesOf, type Item, type WorkersItem } from '../../layout/items';
import {
  joinNotes,
  nodeHealth,
  nodeNotes,
  stateOf,
  testedStateOf,
  workerCount,
  workerLines,
  workerNotes,
} from '../../layout/words';
import { ROLES, type Design, type Role } from '../../model/design';
import { box, roleIcon } from './shapes';
import { fit, label, shrunk, textWidth } from './text';
import { COLOURS, TONES } from './theme';
import { element, type Content } from './xml';
import { NAME, SMALL, TAG, DASHED, GONE, DEAD, isGone, tag, badges, alarm, wordTag, type Scene } from './marks';

const COUNT = { size: 15, bold: true };

function wordsFor(design: Design, item: Item): { roles: Role[]; name: string; notes: string; machine?: string } {
  if (item.kind === 'managed')
    return { roles: ['controller', 'etcd'], name: 'Managed', notes: design.managed?.kind ?? '' };
  const { type, size } = hardwareOf(design, item);
  const machine = joinNotes([type, size]);
  if (item.kind === 'workers') return { roles: ['worker'], name: item.pool.name, notes: workerNotes(item), machine };
  const { node } = item;
  const roles = ROLES.filter((role) => node.roles.includes(role));
  return { roles, name: node.name, notes: nodeNotes(node), machine };
}

/** The name and the count, then the machine or what has become of it, then the notes. */
function drawCard({ played }: Scene, item: WorkersItem, { x, y, width }: Rect): Content {
  const [left, right, count] = [x + 12, x + width - 10, workerCount(item, played)];
  const state = tag(testedStateOf(item, played), right, y + 29);
  const countFont = countIn(item, 'down') > 0 ? { ...COUNT, size: 13, fill: TONES.error.ink } : COUNT;
  const [first, ...rest] = workerLines(item);
  return [
    roleIcon('worker', { x: x + 18, y: y + 17 }),
    label(fit(item.pool.name, right - x - 38 - textWidth(count, countFont), NAME), x + 32, y + 21, NAME),
    label(count, right, y + 22, countFont, 'end'),
    first && label(fit(first, right - left - state.width, SMALL), left, y + 41, SMALL),
    rest.map((line, index) => label(line, left, y + 57 + index * SIZES.noteHeight, shrunk(line, right - left, SMALL))),
    state.shapes,
  ];
}

function drawChip({ design, played }: Scene, item: Item, { x, y, width }: Rect): Content {
  const { roles, name, notes, machine } = wordsFor(design, item);
  const state = tag(testedStateOf(item, played), x + width - 8, y + 12);
  const left = x + 16 + 16 * roles.length;
  const room = x + width - 12 - state.width - left;
  const word = item.kind === 'node' ? nodeHealth(item.node) : undefined;
  const health = wordTag(word, left + Math.ceil(textWidth(word ?? '', TAG)) + 10, y + 21, TONES.error.ink);
  const both = joinNotes([notes, machine]);
  const detail = (notes || word) && textWidth(both, SMALL) > room - health.width ? notes : both;
  return [
    roles.map((role, index) => roleIcon(role, { x: x + 18 + 16 * index, y: y + 21 })),
    label(fit(item.kind === 'node' ? item.label : name, room, NAME), left, y + (word ? 16 : detail ? 19 : 25), NAME),
    health.shapes,
    detail && label(fit(detail, room - health.width, SMALL), left + health.width, y + 33, SMALL),
    state.shapes,
  ];
}

export function drawItem(scene: Scene, item: Item, rect: Rect) {
  const { roles, name, notes, machine } = wordsFor(scene.design, item);
  const findings = scene.findingsAt(namesOf(item)).filter((finding) => concerns(item, finding));
  const isTentative = item.kind === 'managed' || (item.kind === 'node' && item.node.learner);
  const look = { stroke: alarm(findings)?.ink ?? COLOURS.line, ...(isTentative && DASHED) };
  return element(
    'g',
    {},
    element(
      'title',
      {},
      [name, roles.join(' + '), item.kind === 'node' && nodeHealth(item.node), notes, machine]
        .filter(Boolean)
        .join(', '),
    ),
    box(rect, 8, stateOf(item, undefined) ? DEAD : isGone(stateOf(item, scene.played)) ? GONE : look),
    item.kind === 'workers' ? drawCard(scene, item, rect) : drawChip(scene, item, rect),
    badges(findings, rect),
  );
}
