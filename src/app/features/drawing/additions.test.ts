import { tryEdits } from '@core/model/apply-edit';
import { emptyDesign } from '@core/model/defaults';
import { expect, test } from 'vitest';
import { additionTo, isReplacement } from './additions';

function edited(design, ...edits) {
  const result = tryEdits(design, edits);
  if (!result.ok) throw new Error(result.problems[0].message);
  return result.value;
}

const addNode = (zone) => ({ type: 'add-node', node: { roles: ['controller', 'etcd'], zone } });
const addRegion = { type: 'add-region', id: 'eu-west-2', zones: ['eu-west-2a'] };
const blank = edited(emptyDesign('aws'), { type: 'add-region', id: 'eu-west-1', zones: ['eu-west-1a'] });
const drawn = edited(blank, addNode('eu-west-1a'));

test('the largest new part is the one to show', () => {
  expect(additionTo(blank, drawn)).toEqual({ kind: 'node', id: 'cp-1' });
  expect(additionTo(drawn, edited(drawn, addRegion, addNode('eu-west-2a')))).toEqual({
    kind: 'region',
    id: 'eu-west-2',
  });
});

test('a rename, a deletion and a whole cluster on an empty page move nothing', () => {
  expect(additionTo(drawn, { ...drawn, nodes: [{ ...drawn.nodes[0], name: 'first' }] })).toBeUndefined();
  expect(additionTo(drawn, blank)).toBeUndefined();
  expect(additionTo(blank, edited(drawn, addRegion, addNode('eu-west-2a')))).toBeUndefined();
});

test('several regions or a crowd of cards at once are another picture, coming or going', () => {
  const spread = edited(drawn, addRegion, { type: 'add-region', id: 'eu-west-3', zones: ['eu-west-3a'] });
  const crowded = edited(drawn, ...Array(20).fill(addNode('eu-west-1a')));
  for (const other of [spread, crowded])
    expect([isReplacement(drawn, other), isReplacement(other, drawn)]).toEqual([true, true]);
  expect(isReplacement(drawn, edited(drawn, addRegion, addNode('eu-west-2a')))).toBe(false);
});
