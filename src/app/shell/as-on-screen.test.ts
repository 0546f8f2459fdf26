// The screen is rendered, and the review and the picture are held against what it says.
import CostButton from '@app/features/cost/CostButton';
import { Machine } from '@app/features/drawing/cards/Machine';
import { RegionCard } from '@app/features/drawing/cards/RegionCard';
import FailureDock from '@app/features/failure/FailureDock';
import { LossTable } from '@app/features/findings/LossTable';
import LatencyPanel from '@app/features/latency/LatencyPanel';
import { useEditor } from '@app/state/editor';
import { useView } from '@app/state/view';
import { fitTest } from '@core/analysis/failure-test';
import { rttBetweenZones } from '@core/analysis/rtt';
import { reviewMarkdown } from '@core/export/markdown/review';
import { drawingSvg } from '@core/export/svg/drawing';
import { itemsOf } from '@core/layout/items';
import { boxesIn } from '@core/layout/lanes';
import { layoutDesign } from '@core/layout/layout';
import { applyEdits } from '@core/model/apply-edit';
import { isBlank, isWorker, regionOfZone, sum, zoneIds } from '@core/model/queries';
import { anyDesign } from '@testing/arbitraries';
import { renderMarkdown } from '@testing/markdown';
import { byIds } from '@testing/scenarios';
import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';

/** Every element, with the texts within it. */
function parse(markup) {
  const [all, open] = [[], []];
  const parser = new SaxesParser({ fragment: true });
  parser.on('opentag', ({ name, attributes }) => {
    open.push({ name, attributes, texts: [], children: [] });
    open.at(-2)?.children.push(open.at(-1));
    all.push(open.at(-1));
  });
  parser.on('closetag', () => open.pop());
  parser.on('text', (text) => text.trim() && open.forEach(({ texts }) => texts.push(text.trim())));
  parser.write(markup.replaceAll('<br>', '<br/>')).close();
  return all;
}

const rowsOf = (elements) =>
  elements.filter(({ name }) => name === 'tr').map((row) => row.children.map(({ texts }) => texts.join(' ')));

function screenOf(design, scenario) {
  // Outside a browser, React reads a store's initial state.
  Object.assign(useEditor.getInitialState(), { design });
  Object.assign(useView.getInitialState(), { scenario: scenario && fitTest(design, scenario) });
  return (component, props) => parse(renderToStaticMarkup(createElement(component, props)));
}

function reviewOf(design) {
  const sections = reviewMarkdown(design, 'https://example.com/').split('\n## ');
  return (title) => parse(renderMarkdown(sections.find((section) => section.startsWith(title)) ?? ''));
}

const range = (text) => [text.split('–')[0], text.split('–').at(-1)].map((end) => Number.parseFloat(end));

/** With figures entered for some zones and their regions, and with some things down. */
const anyCase = anyDesign({ unknowns: true, managed: true })
  .filter((design) => !isBlank(design))
  .chain((plain) => {
    const zone = fc.constantFrom(...zoneIds(plain));
    const cards = itemsOf(plain).flatMap((item) => (item.pool ? { pool: item.pool.name, zone: item.zone } : []));
    const entry = fc.record({
      between: fc.tuple(zone, zone),
      ms: fc.integer({ min: 1, max: 99 }),
      isWide: fc.boolean(),
    });
    const edit = ({ between, ms, isWide }) => ({
      type: 'set-rtt',
      between: isWide ? between.map((id) => regionOfZone(plain, id).id) : between,
      ms,
    });
    return fc.tuple(
      fc.array(entry, { maxLength: 5 }).map((entries) => applyEdits(plain, entries.map(edit))),
      fc.record({
        down: fc.subarray([...zoneIds(plain), ...plain.nodes.map(({ name }) => name)], { maxLength: 1 }),
        workers: fc.subarray([...cards, ...cards]),
        isolate: fc.option(zone, { nil: undefined, freq: 2 }),
      }),
    );
  });

const forAnyCase = (holds) =>
  fc.assert(
    fc.property(anyCase, ([design, scenario]) => holds(design, byIds(design, scenario))),
    { numRuns: 40 },
  );

test('the picture says of each machine and region what the screen says, and shows the test', () => {
  forAnyCase((design, scenario) => {
    const show = screenOf(design, scenario);
    const picture = parse(drawingSvg(design, scenario));
    const drawn = picture.filter(
      ({ name, children }) =>
        name === 'g' && children[0]?.name === 'title' && !children[0].texts[0].startsWith('Host '),
    );
    const items = layoutDesign(design).regions.flatMap(({ lanes }) => lanes.flatMap(boxesIn));
    expect(drawn).toHaveLength(items.length);
    items.forEach(({ item }, index) => {
      const [{ texts }] = show(Machine, { item });
      // What is too long to show is whole in the title, which holds no count and no state.
      const [title, ...inView] = drawn[index].texts;
      for (const text of texts)
        if (!inView.includes(text)) expect(item.pool ? title : [title, ...inView].join('\n')).toContain(text);
      if (item.pool) expect(inView).toContain(texts.find((text) => /^[\d–]+(?: of [\d–]+)?$/.test(text)));
      expect(inView.includes('down')).toBe(texts.includes('down'));
    });

    const words = picture[0].texts.join(' ');
    for (const region of design.regions.filter(({ zones }) => zones.length > 2)) {
      for (const text of show(RegionCard, { region })[0].texts) expect(words).toContain(text);
    }
    const dock = show(FailureDock).filter(({ name }) => name === 'h2' || name === 'dl');
    expect(words).toContain(`Failure test: ${dock.flatMap(({ texts }) => texts).join(' ')}`);
    expect(words).toContain(show(CostButton)[0].texts[0]);
  });
});

test('the review counts the workers of each lane, and its tables agree with the screen and each other', () => {
  forAnyCase((design) => {
    const [show, review] = [screenOf(design, { down: [] }), reviewOf(design)];
    const losses = rowsOf(review('If this is lost')).slice(1);
    const onScreen = rowsOf(show(LossTable))
      .slice(1)
      .map((cells) => cells.join(' '));
    expect(losses.map(([lost, , ...cells]) => [lost, ...cells.slice(0, -1)].join(' '))).toEqual(onScreen);

    const [head = [], ...machines] = rowsOf(review('Machines'));
    const workersIn = (label) => (head.at(-1) === 'Workers' ? machines.find(([zone]) => zone === label).at(-1) : '0');
    for (const [, , , , workers] of losses) expect(workers.split(' of ')[1]).toBe(workersIn('All'));
    for (const zone of zoneIds(design)) {
      const counts = itemsOf(design)
        .filter((item) => item.zone === zone && (item.pool || (item.node && isWorker(item.node))))
        .map((item) =>
          item.pool ? range(show(Machine, { item })[0].texts.find((text) => /^[\d–]+$/.test(text))) : [1, 1],
        );
      expect(range(workersIn(zone))).toEqual([0, 1].map((end) => sum(counts.map((count) => count[end]))));
    }
  });
});

test('the round trip shown between two regions is the one that their members use', () => {
  forAnyCase((design) => {
    const picture = parse(drawingSvg(design))[0].texts.join(' ');
    const places = new Map(rowsOf(screenOf(design)(LatencyPanel)).map(([pair, figure]) => [pair, figure]));
    const review = new Map(rowsOf(reviewOf(design)('Round trips')).map(([pair, figure]) => [pair, figure]));
    const zones = zoneIds(design).filter((zone) => design.nodes.some((node) => node.zone === zone));
    for (const [from, to] of zones.flatMap((a, index) => zones.slice(index + 1).map((b) => [a, b]))) {
      const [a, b] = [from, to].map((zone) => regionOfZone(design, zone).id);
      const pair = a === b ? `Zones of ${a}` : `${a} and ${b}`;
      const figure = String(review.get(pair));
      expect(picture).toContain(`${pair}: ${figure} (`);
      expect(places.get(a === b ? `${a}, between zones` : `${a} ↔ ${b}`)).toContain(figure.replace(' ms', ''));

      const used = rttBetweenZones(design, from, to);
      const [least, most] = range(figure);
      expect(used ? least <= used.ms && used.ms <= most : figure.includes('?'), figure).toBe(true);
    }
  });
});
