import { useFindings } from '@app/state/findings';
import type { Feature } from '@app/ui/feature';
import { onDemand } from '@app/ui/on-demand';
import { isNote } from '@core/rules/entries';

const Panel = onDemand(async () => ({ default: (await import('./FindingsPanel')).FindingsPanel }));

function Count() {
  const { length } = useFindings()
    .entries()
    .filter(({ findings: [first] }) => !first.accepted && !isNote(first));
  return length > 0 && <span className="tab-count">{length}</span>;
}

export const findings: Feature = { tab: { id: 'findings', label: 'Findings', Panel, Badge: Count } };
