import { toLink } from '@core/codec/link';
import { applyEdit } from '@core/model/apply-edit';
import type { Design } from '@core/model/design';
import type { Locator } from '@playwright/test';
import { busyMsDuring, inChromium, type Open, type Tab } from '../browser';
import { asItRuns, sized, withPods } from '../designs';
import { median } from '../measure';
import { withinRatio, type Suite } from '../row';

const MOVES = 60;
const WARM_UP_DRAGS = 4;
const DRAGS = 15;
/** Long enough for the save and the fixes that follow a drop. */
const SETTLE_MS = 200;

async function centreOf(locator: Locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error('What is to be dragged is not on the page.');
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Selects what is still to come after a drop: the workloads' verdict, and the fixes that are in view. */
async function awaitedOn({ page }: Tab): Promise<string> {
  const inView = await page
    .locator('.fixes')
    .evaluateAll((lists) => lists.filter((list) => list.getBoundingClientRect().top < innerHeight).length);
  return `[data-verdict][aria-busy], .finding:nth-child(-n + ${inView}) .fixes[data-old]`;
}

/** It does not poll, which would be counted. */
const untilGone = ({ page }: Tab, selector: string) =>
  page.evaluate(
    (awaited) =>
      new Promise<void>((resolve) => {
        const observer = new MutationObserver(look);
        function look() {
          if (document.querySelector(awaited)) return;
          observer.disconnect();
          resolve();
        }
        observer.observe(document.body, { subtree: true, attributeFilter: ['aria-busy', 'data-old'], childList: true });
        look();
      }),
    selector,
  );

/** Each call drags it the other way. The pick-up, the drop and what follows them are all counted. */
function dragger(tab: Tab, dragged: Locator, distance: number) {
  let direction = 1;
  return async () => {
    const { mouse } = tab.page;
    const awaited = await awaitedOn(tab);
    const from = await centreOf(dragged);
    await mouse.move(from.x, from.y);
    const ms = await busyMsDuring(tab, async () => {
      await mouse.down();
      await mouse.move(from.x + direction * distance, from.y, { steps: MOVES });
      await mouse.up();
      await tab.page.waitForTimeout(SETTLE_MS);
      await untilGone(tab, awaited);
    });
    if (Math.abs((await centreOf(dragged)).x - from.x) < distance / 2) throw new Error('The drag moved nothing.');
    direction = -direction;
    return ms;
  };
}

const drawn = (pools: number, workers: number) => sized({ regions: ['eu-west-1'], nodes: 5, pools, workers });

async function inApp(open: Open, design: Design) {
  const link = toLink(design, 'http://127.0.0.1/');
  const tab = await open('dist', new URL(link).hash);
  // The first search for fixes is no part of a drag.
  await tab.page.locator('[data-verdict]:not([aria-busy])').waitFor();
  await tab.page.waitForTimeout(1000);
  await tab.page.getByRole('progressbar').last().waitFor({ state: 'detached', timeout: 120_000 });
  // A large drawing opens as summaries, and its cards are what a drag is measured among.
  const summary = tab.page.getByRole('button', { name: /^Zoom in on/ }).nth(1);
  if (await summary.isVisible()) await summary.click();
  const chip = (name: string) => tab.page.getByRole('button', { name: `${name}, controller` });
  const distance = (await centreOf(chip('cp-3'))).x - (await centreOf(chip('cp-2'))).x;
  return {
    tab,
    drag: dragger(tab, chip('cp-2'), distance),
    distance,
    drawn: await tab.page.locator('.react-flow__node').count(),
  };
}

export const dragging: Suite = () =>
  inChromium(async (open) => {
    const [many, one] = [await inApp(open, drawn(20, 5000)), await inApp(open, drawn(1, 5000))];
    const listed = applyEdit(asItRuns(drawn(1, 300)), {
      type: 'update-pool',
      name: 'pool-1',
      changes: { machine: 'm6i.xlarge' },
    });
    const [pods, noPods] = [await inApp(open, withPods(listed, 3000)), await inApp(open, listed)];
    await pods.tab.page
      .getByRole('group', { name: /^Manifest/ })
      .first()
      .waitFor();
    const bareTab = await open('dist-bench/bare-flow', `?nodes=${many.drawn}`);
    const bare = dragger(bareTab, bareTab.page.getByText('node-1', { exact: true }), many.distance);

    const times = {
      many: [] as number[],
      one: [] as number[],
      bare: [] as number[],
      pods: [] as number[],
      noPods: [] as number[],
    };
    while (times.many.length < WARM_UP_DRAGS + DRAGS) {
      times.many.push(await many.drag());
      times.one.push(await one.drag());
      times.bare.push(await bare());
      times.pods.push(await pods.drag());
      times.noPods.push(await noPods.drag());
    }
    const warm = (all: number[]) => median(all.slice(WARM_UP_DRAGS));
    const against = (baseline: number[], of: string) =>
      withinRatio(
        'A drag among 5,000 workers in 20 pools',
        { figure: warm(times.many), baseline: warm(baseline), of, unit: 'ms' },
        1.3,
      );
    return [
      against(times.one, 'one pool'),
      against(times.bare, `bare React Flow, ${many.drawn} nodes`),
      withinRatio(
        'A drag with 3,000 pods on 300 workers',
        { figure: warm(times.pods), baseline: warm(times.noPods), of: 'no pods', unit: 'ms' },
        1.3,
      ),
    ];
  });
