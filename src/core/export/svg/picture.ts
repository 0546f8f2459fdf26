import type { Finding } from '../../rules/rule';
import { findingsByName, namesOfRegion, toneOf } from '../../rules/marks';
import { isSame } from '../../cluster/reference';
import { linkBetween, rttWords } from '../../analysis/links';
import type { State } from '../../analysis/simulate';
import { SIZES, type Rect } from '../../layout/geometry';
import { hardwareOf } from '../../layout/hardware';
import { concerns, countIn, namesOf, type Item, type WorkersItem } from '../../layout/items';
import type { HostBox, LaneBox } from '../../layout/lanes';
import { hasNameAtSide, type Layout, type RegionBox } from '../../layout/layout';
import type { RegionLink } from '../../layout/links';
import {
  joinNotes,
  nodeHealth,
  nodeNotes,
  regionWords,
  stateOf,
  TAGS,
  testedStateOf,
  workerCount,
  workerNotes,
  type Played,
} from '../../layout/words';
import { zoneFacts } from '../../layout/zone-facts';
import { ROLES, type Design, type Role } from '../../model/design';
import { badge, box, hostIcon, roleIcon } from './shapes';
import { column, fit, label, shrunk, textWidth } from './text';
import { COLOURS, TONES } from './theme';
import { element, type Content } from './xml';

interface Scene {
  design: Design;
  findingsAt: (names: readonly string[]) => Finding[];
  played: Played | undefined;
}

const MOST_BADGES = 4;
const NAME = { size: 13 };
const SMALL = { size: 11, fill: COLOURS.muted };
const COUNT = { size: 15, bold: true };
const TAG = { size: 11, fill: COLOURS.paper };
const DASHED = { 'stroke-dasharray': '4 3' };
const GONE = { fill: COLOURS.gone, stroke: COLOURS.muted, ...DASHED };

const DEAD = { fill: TONES.error.tint, stroke: TONES.error.ink, ...DASHED };

const isGone = (state: State | undefined) => state === 'down' || state === 'cut-off';

/** "down" on a dark ground that ends at `right`. */
const tag = (state: State | undefined, right: number, top: number) =>
  wordTag(state && TAGS[state], right, top, COLOURS.ink);

function wordTag(
  word: string | undefined,
  right: number,
  top: number,
  fill: string,
): { shapes: Content; width: number } {
  if (!word) return { shapes: [], width: 0 };
  const width = Math.ceil(textWidth(word, TAG)) + 10;
  const ground = box({ x: right - width, y: top, width, height: 16 }, 4, { fill, stroke: undefined });
  return { shapes: [ground, label(word, right - width / 2, top + 12, TAG, 'middle')], width: width + 4 };
}

const badges = (findings: Finding[], { x, y, width }: Rect) =>
  findings
    .slice(0, MOST_BADGES)
    .map((finding, index, shown) => badge(finding, { x: x + width - 8 - 22 * (shown.length - 1 - index), y }));

const alarm = ([worst]: Finding[]) => (worst && toneOf(worst) !== 'neutral' ? TONES[toneOf(worst)] : undefined);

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
function drawCard({ design, played }: Scene, item: WorkersItem, { x, y, width }: Rect): Content {
  const { name, notes } = wordsFor(design, item);
  const { type, size } = hardwareOf(design, item);
  const [left, right, count] = [x + 12, x + width - 10, workerCount(item, played)];
  const state = tag(testedStateOf(item, played), right, y + 29);
  const countFont = countIn(item, 'down') > 0 ? { ...COUNT, size: 13, fill: TONES.error.ink } : COUNT;
  const room = right - left - state.width;
  const roomForType = room - (size ? textWidth(` · ${size}`, SMALL) : 0);
  const machine = joinNotes([roomForType > 40 && fit(type, roomForType, SMALL), size]);
  return [
    roleIcon('worker', { x: x + 18, y: y + 17 }),
    label(fit(name, right - x - 38 - textWidth(count, countFont), NAME), x + 32, y + 21, NAME),
    label(count, right, y + 22, countFont, 'end'),
    machine && label(fit(machine, room, SMALL), left, y + 41, SMALL),
    notes && label(notes, left, y + 57, shrunk(notes, right - left, SMALL)),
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

function drawItem(scene: Scene, item: Item, rect: Rect) {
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

function drawHost(scene: Scene, { host, rect, items }: HostBox): Content {
  const findings = scene.findingsAt([host.name]);
  const state = stateOf(host, scene.played);
  const mark = tag(state, rect.x + rect.width - SIZES.hostPadding, rect.y + 6);
  const font = NAME;
  const look = { fill: COLOURS.canvas, stroke: alarm(findings)?.ink ?? COLOURS.host };
  const frame = element(
    'g',
    {},
    element('title', {}, `Host ${host.name}`),
    box(rect, 10, isGone(state) ? GONE : look),
    hostIcon({ x: rect.x + 15, y: rect.y + 14 }),
    label(fit(host.label, rect.width - 36 - mark.width, font), rect.x + 27, rect.y + 18, font),
    mark.shapes,
  );
  return [frame, items.map((placed) => drawItem(scene, placed.item, placed.rect)), badges(findings, rect)];
}

const FIXTURE = { width: 30, height: 16 };

/** The API's endpoint, the NAT gateway, and the zone's share of the cores. */
function drawFoot(design: Design, zone: string, { x, y, width, height }: Rect): Content {
  const { hasEndpoint, nat, share, percent } = zoneFacts(design, zone);
  const [top, right] = [y + height - 22, x + width - 8];
  const fixtures = [...(hasEndpoint ? ['API'] : []), ...(nat ? ['NAT'] : [])];
  const leftOf = (index: number) => x + 7 + index * (FIXTURE.width + 4);
  const words = `${percent} of cores`;
  const bar = { x: leftOf(fixtures.length) + 2, y: top + 6, height: 4 };
  const length = Math.max(0, right - textWidth(words, SMALL) - 6 - bar.x);
  return [
    fixtures.map((name, index) => {
      const ink = name === 'API' ? COLOURS.controller : COLOURS.muted;
      const look = { fill: 'none', stroke: COLOURS.host, ...(name === 'NAT' && nat === 'assumed' && DASHED) };
      return [
        box({ x: leftOf(index), y: top, ...FIXTURE }, 5, look),
        label(name, leftOf(index) + FIXTURE.width / 2, top + 12, { size: 10, bold: true, fill: ink }, 'middle'),
      ];
    }),
    !!share && [
      box({ ...bar, width: length }, 2, { fill: COLOURS.line, stroke: undefined }),
      box({ ...bar, width: length * share }, 2, { fill: COLOURS.worker, stroke: undefined }),
      label(words, right, top + 12, SMALL, 'end'),
    ],
  ];
}

function drawLane(scene: Scene, { zone, rect, rows, items, hosts }: LaneBox): Content {
  const findings = scene.findingsAt(zone === undefined ? [] : [zone]);
  const tone = alarm(findings);
  const state = zone === undefined ? undefined : scene.played?.simulation.zones.get(zone);
  const isNarrow = rect.width < SIZES.leastLaneWidth;
  const mark = tag(state, rect.x + rect.width - SIZES.lanePadding, rect.y + (isNarrow ? 30 : 8));
  const [left, font] = [rect.x + SIZES.lanePadding + 2, NAME];
  return [
    box(rect, 10, isGone(state) ? GONE : { fill: tone?.tint ?? COLOURS.lane, stroke: tone?.ink ?? COLOURS.line }),
    zone !== undefined &&
      label(fit(zone, rect.width - 14 - (isNarrow ? 0 : mark.width), font), left, rect.y + 21, font),
    mark.shapes,
    zone !== undefined && drawFoot(scene.design, zone, rect),
    rows.map(({ row, top }) =>
      label(row === 'etcd' ? row : row.toUpperCase(), left, rect.y + top + 15, { ...SMALL, size: 10 }),
    ),
    items.map((placed) => drawItem(scene, placed.item, placed.rect)),
    hosts.map((host) => drawHost(scene, host)),
    badges(findings, rect),
  ];
}

function drawRegion(scene: Scene, placed: RegionBox) {
  const { region, rect, lanesAt, lanes } = placed;
  const findings = scene.findingsAt(region ? namesOfRegion(region) : []);
  const { place = '', roundTrip } = region ? regionWords(scene.design, region) : {};
  const isAtSide = hasNameAtSide(placed);
  const [left, width] = [rect.x + 16, (isAtSide ? lanesAt.x : rect.width - 8) - 22];
  const isDown =
    region && scene.played?.test.down.some((down) => isSame(scene.design, down, { kind: 'region', id: region.id }));
  const mark = tag(isDown ? 'down' : undefined, left + width, rect.y + (isAtSide ? rect.height - 26 : 12));
  const title = { size: 14, bold: true };
  const note = { ...SMALL, size: 12 };
  const facts = [place, roundTrip?.text ?? ''];
  return element(
    'g',
    {},
    box(rect, 14, { stroke: alarm(findings)?.ink ?? COLOURS.line, ...(!region && DASHED) }),
    label(fit(region?.id ?? 'Zone unknown', width - (isAtSide ? 0 : mark.width), title), left, rect.y + 25, title),
    isAtSide
      ? column(
          left,
          rect.y + 30,
          width,
          facts.map((fact) => [fact, note, 0]),
        ).shapes
      : label(fit(joinNotes(facts), width, note), left, rect.y + 43, note),
    mark.shapes,
    lanes.map((lane) => drawLane(scene, lane)),
    badges(findings, rect),
  );
}

const drawLine = ({ points }: RegionLink) =>
  element('polyline', {
    points: points.map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`).join(' '),
    fill: 'none',
    stroke: '#98a2b5',
    'stroke-width': 1.5,
  });

function drawRtt(design: Design, { between, isLow, label: { x, y } }: RegionLink): Content {
  const { figure, basis } = rttWords(linkBetween(design, ...between).rtts);
  const font = { size: 12, bold: true };
  if (isLow) {
    const [first, second] = [textWidth(figure, font), textWidth(basis, SMALL)];
    const left = x - (first + second + 4) / 2;
    return [
      box({ x: left - 10, y: y - 11, width: first + second + 24, height: 22 }, 11),
      label(figure, left, y + 4, font),
      label(basis, left + first + 4, y + 4, SMALL),
    ];
  }
  const width = Math.max(70, Math.ceil(Math.max(textWidth(figure, font), textWidth(basis, SMALL))) + 12);
  return [
    box({ x: x - width / 2, y: y - 18, width, height: 36 }, 8),
    label(figure, x, y - 2, font, 'middle'),
    label(basis, x, y + 11, SMALL, 'middle'),
  ];
}

/** The regions, zones and machines, in the layout's own coordinates. */
export function drawPicture(design: Design, layout: Layout, findings: Finding[], played?: Played): Content {
  const findingsAt = findingsByName(findings);
  return [
    layout.links.map(drawLine),
    layout.regions.map((region) => drawRegion({ design, findingsAt, played }, region)),
    layout.links.map((link) => drawRtt(design, link)),
  ];
}
