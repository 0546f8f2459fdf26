import { act } from '@app/state/actions';
import { useDesign } from '@app/state/editor';
import { playScenario } from '@app/state/scenario';
import { Button } from '@app/ui/Button';
import { onDemand } from '@app/ui/on-demand';
import { openDialog } from '@app/ui/open-dialog';
import type { Finding } from '@core/rules/rule';
import { useState } from 'react';
import { flushSync } from 'react-dom';
import { Detail } from './Detail';
import { focusFinding } from './focus-finding';

const FixList = onDemand(() => import('./FixList'));

/** All of a finding but its title. Without `offersFixes` they are worked out only when they are asked for. */
export function FindingBody({ finding, offersFixes }: { finding: Finding; offersFixes: boolean }) {
  const { rule, scenario, acceptedBy } = finding;
  const design = useDesign();
  const [isAsked, setAsked] = useState(false);
  const showsFixes = isAsked || (offersFixes && !finding.accepted);

  function withdraw(index: number) {
    flushSync(() => act([{ type: 'revoke-risk', index }], 'Withdrew the acceptance'));
    focusFinding(finding);
  }

  return (
    <>
      <p className="muted">
        <Detail finding={finding} />
      </p>
      {acceptedBy !== undefined && (
        <p className="callout reason" tabIndex={0}>
          <strong>Accepted:</strong> {design.accepted[acceptedBy]?.reason}
        </p>
      )}
      {showsFixes && <FixList finding={finding} />}
      <div className="finding-actions row">
        {!showsFixes && (
          <Button variant="ghost" compact onClick={() => setAsked(true)}>
            Fixes
          </Button>
        )}
        {scenario && (
          <Button variant="ghost" compact onClick={() => playScenario(scenario)}>
            Show me
          </Button>
        )}
        {acceptedBy === undefined ? (
          <Button variant="ghost" compact onClick={() => openDialog(() => import('./AcceptDialog'), { finding })}>
            Accept risk
          </Button>
        ) : (
          <Button variant="ghost" compact onClick={() => withdraw(acceptedBy)}>
            Withdraw
          </Button>
        )}
        <Button variant="ghost" compact onClick={() => openDialog(() => import('./RuleDialog'), { rule })}>
          Why
        </Button>
      </div>
    </>
  );
}
