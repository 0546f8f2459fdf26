// What a rule's own test is written with, after ESLint's RuleTester.
import { fixesFor } from '@core/advice/fixes/fixes';
import { applyEdits } from '@core/model/apply-edit';
import { GOALS } from '@core/model/design';
import { check } from '@core/rules/check';
import { isOpenError } from '@core/rules/report';
import { describe, expect, test } from 'vitest';

const width = ({ rule, level }) => (/^(etcd|controller)-missing$/.test(rule) ? 0 : GOALS.indexOf(level));
const kindOf = ({ rule }) => (rule === 'etcd-missing' ? 'quorum' : rule.split('-')[0]);
const placeOf = ({ at, field }) => JSON.stringify([at, field]);

/** What keeps the report `after` from being a mended `before`. It shares nothing with the product's own judge. */
export function faultOfFix(before, finding, after) {
  const isSame = (other) =>
    other.rule === finding.rule &&
    other.level === finding.level &&
    other.severity === finding.severity &&
    (finding.level || placeOf(other) === placeOf(finding));
  const wasOpen = ({ rule, level }) =>
    before.findings.some((other) => isOpenError(other) && other.rule === rule && other.level === level);
  const kinOf = (error) => before.findings.filter((other) => kindOf(other) === kindOf(error));
  const isWider = (error) =>
    [finding, ...kinOf(error).filter(isOpenError)].some((other) => width(other) >= 0 && width(error) > width(other));
  const wasWorse = ({ rule, at }) =>
    rule === 'workload-interrupted' &&
    before.findings.some((other) => other.rule === 'workload-stranded' && other.at.includes(at[0]));
  const lost = Object.keys(before.survives).find((goal) => before.survives[goal] && after.survives[goal] === false);
  const caused = after.findings.find(
    (error) => isOpenError(error) && !wasOpen(error) && !isWider(error) && !wasWorse(error),
  );

  if (after.findings.some(isSame)) return 'leaves the finding';
  if (lost) return `no longer survives a ${lost}`;
  return caused && `causes ${caused.rule}`;
}

export function assertMends(design, finding, { label, edits }) {
  expect(faultOfFix(check(design), finding, check(applyEdits(design, edits))), label).toBeUndefined();
}

/**
 * `quiet` maps a case's name to a design of which the rule says nothing. `fires` maps it to a design and then all of
 * the rule's findings. Each gives its `severity` and `at`, and may give its `message`, `accepted`, the labels of its
 * `fixes`, and `whyNone`. Every fix is applied, listed or not.
 */
export function testRule(rule, { quiet, fires }) {
  const findingsIn = (design) => check(design).findings.filter((finding) => finding.rule === rule.id);

  describe(`${rule.id}`, () => {
    test('is tested on both sides, and word for word', () => {
      expect(Object.keys(quiet)).not.toEqual([]);
      expect(Object.values(fires).some(([, first]) => first.message && first.fixes)).toBe(true);
    });

    test.each(Object.entries(quiet))('is quiet %s', (_, design) => {
      expect(findingsIn(design).map(({ message }) => message)).toEqual([]);
    });

    test.each(Object.entries(fires))('fires %s', (_, [design, ...expected]) => {
      const found = findingsIn(design).map((finding) => {
        const { fixes, whyNone } = fixesFor(design, finding);
        for (const fix of fixes) assertMends(design, finding, fix);
        return { ...finding, fixes: fixes.map(({ label }) => label), whyNone };
      });
      expect(expected.length > 0 && expected.every(({ severity, at }) => severity && at)).toBe(true);
      expect(found).toMatchObject(expected);
    });
  });
}
