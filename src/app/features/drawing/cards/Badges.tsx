import { highlightFindings, showTab } from '@app/state/view';
import { isNote } from '@core/rules/entries';
import { toneOf } from '@core/rules/marks';
import type { Finding } from '@core/rules/rule';
import { uniqBy } from 'es-toolkit';

const MOST_SHOWN = 4;

function goTo(number: number): void {
  showTab('findings');
  requestAnimationFrame(() => document.querySelector<HTMLElement>(`[data-entry="${number}"]`)?.focus());
}

/** The numbers of a part's errors and warnings. Tab passes them by, since the list holds the same. */
export function Badges({ findings }: { findings: Finding[] }) {
  const shown = uniqBy(findings, ({ number }) => number).filter((finding) => !isNote(finding));
  if (shown.length === 0) return null;
  return (
    <div className="badges nopan">
      {shown.slice(0, MOST_SHOWN).map((finding) => (
        <button
          key={finding.number}
          type="button"
          className="badge"
          tabIndex={-1}
          data-tone={toneOf(finding)}
          aria-label={`Finding ${finding.number}`}
          title={finding.title}
          onPointerEnter={() => highlightFindings([finding.number])}
          onPointerLeave={() => highlightFindings([])}
          onClick={() => goTo(finding.number)}
        >
          {finding.number}
        </button>
      ))}
    </div>
  );
}
