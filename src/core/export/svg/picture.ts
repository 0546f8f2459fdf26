import type { Finding } from '../../rules/rule';
import { findingsByName, namesOfRegion } from '../../rules/marks';
import { isNote } from '../../rules/entries';
import { isSame } from '../../cluster/reference';
import { linkBetween, rttWords } from '../../analysis/links';
import { SIZES, type Rect } from '../../layout/geometry';
import type { HostBox, LaneBox } from '../../layout/lanes';
import type { Layout, RegionBox } from '../../layout/layout';
import { hasNameAtSide } from '../../layout/packing';
import type { RegionLink } from '../../layout/links';
import { joinNotes, regionWords, stateOf, type Played } from '../../layout/words';
import { zoneFacts } from '../../layout/zone-facts';
import { type Design } from '../../model/design';
import { box, hostIcon } from './shapes';
import { column, fit, label, textWidth } from './text';
import { COLOURS } from './theme';
import { element, type Content } from './xml';
import { drawItem } from './machines';
import { NAME, SMALL, DASHED, GONE, isGone, tag, badges, alarm, type Scene } from './marks';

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
  // As long in every lane, whatever stands beside it.
  const length = Math.max(0, width - 176);
  const bar = { x: right - textWidth(words, SMALL) - 6 - length, y: top + 6, height: 4 };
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
  const findingsAt = findingsByName(findings.filter((finding) => !isNote(finding)));
  return [
    layout.links.map(drawLine),
    layout.regions.map((region) => drawRegion({ design, findingsAt, played }, region)),
    layout.links.map((link) => drawRtt(design, link)),
  ];
}
