import { highlightFindings, useView } from '@app/state/view';
import { isNote, type Entry } from '@core/rules/entries';
import { toneOf } from '@core/rules/marks';
import type { Finding } from '@core/rules/rule';
import { ChevronRight } from 'lucide-react';
import { memo, useState } from 'react';
import { FindingBody } from './FindingBody';
import { elementIdOf } from './focus-finding';

/** Further down a long list, fixes are worked out only when they are asked for. */
const FIXED_UNASKED = 6;

const Title = ({ finding: { severity, title } }: { finding: Finding }) => (
  <>
    <span className="visually-hidden">{severity}: </span>
    {title}
  </>
);

/** What another rule says of the entry's cause: its title, and at a click the rest. */
function Alike({ finding }: { finding: Finding }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <li className="vstack" data-rule={finding.rule}>
      <button
        id={elementIdOf(finding)}
        type="button"
        className="disclosure"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <ChevronRight size={14} strokeWidth={2.5} data-tone={toneOf(finding)} />
        <span>
          <Title finding={finding} />
        </span>
      </button>
      {isOpen && <FindingBody finding={finding} offersFixes />}
    </li>
  );
}

export const FindingItem = memo(function FindingItem({ entry, isFolded }: { entry: Entry; isFolded: boolean }) {
  const { number, findings } = entry;
  const [finding, ...others] = findings;
  const isHighlighted = useView((state) => state.highlighted.includes(number));
  const light = () => highlightFindings([number]);
  const dim = () => highlightFindings([]);

  return (
    <li
      id={elementIdOf(finding)}
      className="finding"
      tabIndex={-1}
      hidden={isFolded}
      data-entry={number}
      data-rule={finding.rule}
      data-lit={isHighlighted || undefined}
      onPointerEnter={light}
      onPointerLeave={dim}
      onFocus={light}
      onBlur={dim}
    >
      <span className="badge" data-tone={toneOf(finding)} title={finding.severity}>
        {isNote(finding) ? 'i' : number}
      </span>
      <div className="finding-body vstack">
        <h3>
          <Title finding={finding} />
        </h3>
        <FindingBody finding={finding} offersFixes={!isFolded && number <= FIXED_UNASKED} />
        {others.length > 0 && (
          <>
            <h4 className="alike-heading eyebrow">With the same cause</h4>
            <ul className="alike">
              {others.map((other) => (
                <Alike key={[other.rule, ...other.at].join()} finding={other} />
              ))}
            </ul>
          </>
        )}
      </div>
    </li>
  );
});
