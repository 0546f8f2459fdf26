import { useFindings } from '@app/state/findings';
import type { Feature } from '@app/ui/feature';
import { onDemand } from '@app/ui/on-demand';

const Panel = onDemand(async () => ({ default: (await import('./FindingsPanel')).FindingsPanel }));

function Count() {
  const { length } = useFindings()
    .all()
    .filter((finding) => !finding.accepted);
  return length > 0 && <span className="tab-count">{length}</span>;
}

export const findings: Feature = { tab: { id: 'findings', label: 'Findings', Panel, Badge: Count } };
