import type { StoredDesign } from '@app/platform/storage/record';
import { currentDesign } from '@app/state/editor';
import { listDesigns } from '@app/state/storage/library';
import { distinctNames } from '@app/state/storage/names';
import { attempt } from '@app/ui/notices';
import { SearchList, type Choice } from '@app/ui/SearchList';
import { Headline } from '@app/widgets/Headline';
import { STARTER_LIST } from '@core/advice/starter-list';
import { starterOn } from '@core/advice/starters';
import { isBlank } from '@core/model/queries';
import { useEffect, useState, type ReactNode } from 'react';
import { openOption, useChoices, type Chosen } from './choices';

const choiceOf = (id: string, kind: string, title: string, about: ReactNode, choose: () => void): Choice => ({
  id,
  text: `${title} ${kind}`,
  content: (
    <span className="sheet-choice">
      <strong>{title}</strong>
      <span className="muted small">
        {kind} · {about}
      </span>
    </span>
  ),
  choose,
});

/** The open design, the library's and the starters, less those that are on the sheet. */
export function OptionList({ onChoose, onOutside }: { onChoose: (option: Chosen) => void; onOutside: () => void }) {
  const [stored, setStored] = useState<StoredDesign[]>();
  useEffect(() => attempt('read the library', async () => setStored(await listDesigns())), []);
  const { options } = useChoices();
  // The list would shift under the pointer when the library came.
  if (!stored) return <p className="muted">Reading the library…</p>;

  const open = openOption();
  const saved = [...distinctNames(stored)]
    .filter(([{ id, design }]) => id !== open?.recordId && !isBlank(design))
    .toSorted(([a], [b]) => b.editedAt - a.editedAt)
    .map(([{ id, design }, title]): Chosen => ({ recordId: id, design, title }));
  const designs = [...(open ? [open] : []), ...saved].filter(({ recordId }) =>
    options.every((on) => on.recordId !== recordId),
  );
  const starters = STARTER_LIST.filter(({ label }) => options.every(({ title }) => title !== label));
  const choices = [
    ...designs.map((option) =>
      choiceOf(
        `design ${option.recordId}`,
        option === open ? 'Open now' : 'Library',
        option.title,
        <Headline design={option.design} />,
        () => onChoose(option),
      ),
    ),
    choiceOf(
      'outside',
      'Paste or drop',
      'A file, a link or a running cluster',
      'Anything that Import reads',
      onOutside,
    ),
    ...starters.map(({ label, summary }) =>
      choiceOf(label, 'Starter', label, summary, () =>
        onChoose({ title: label, design: starterOn(label, currentDesign().provider) }),
      ),
    ),
  ];
  return <SearchList label="Designs" placeholder="Search by name" choices={choices} />;
}
