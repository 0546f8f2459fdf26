import { CostButton } from '@app/features/cost';
import { Canvas, DragLayer, LaneList } from '@app/features/drawing';
import { FailureDock } from '@app/features/failure';
import { Inspector } from '@app/features/inspector';
import { VerdictBar } from '@app/features/verdict';
import { useDesign } from '@app/state/editor';
import { useView } from '@app/state/view';
import { Button } from '@app/ui/Button';
import { alertUser } from '@app/ui/notices';
import { closeDialog, useDialog } from '@app/ui/open-dialog';
import { useIsPhone } from '@app/ui/use-is-phone';
import { WithLists } from '@app/ui/WithLists';
import type { ReactNode } from 'react';
import { Boundary } from './Boundary';
import { Header } from './Header';
import { Notices } from './Notices';
import { SidePanel } from './SidePanel';
import './shell.css';
import './small-screens.css';

const PANES = [
  ['drawing', 'Drawing'],
  ['panel', 'Findings and code'],
] as const;

function Dock() {
  const isTesting = useView((state) => state.scenario !== undefined);
  const hasSelection = useView((state) => state.selection !== undefined);
  return <Boundary name="This panel">{isTesting ? <FailureDock /> : hasSelection && <Inspector />}</Boundary>;
}

function giveUpDialog(message: string): void {
  closeDialog();
  alertUser(message);
}

function OpenDialog() {
  const { dialog } = useDialog();
  return (
    <Boundary name="The dialog">
      <WithLists subject={dialog} onFailure={giveUpDialog}>
        {dialog}
      </WithLists>
    </Boundary>
  );
}

/** Nothing of a design is shown until its machine types are there. */
const OpenDesign = ({ children }: { children: ReactNode }) => <WithLists subject={useDesign()}>{children}</WithLists>;

export function App() {
  const isPhone = useIsPhone();
  const pane = useView((state) => state.phonePane);
  return (
    <div className="app vstack">
      <Header />
      <OpenDesign>
        <Boundary name="The verdict">
          <VerdictBar>
            <CostButton />
          </VerdictBar>
        </Boundary>
        <main className="workspace" data-pane={pane}>
          <section className="drawing vstack" aria-label="Drawing">
            <Boundary name="The drawing">
              {/* A preview may need a list that the design does not, and the panel that shows it must stay. */}
              <WithLists>
                <DragLayer />
                {isPhone ? <LaneList /> : <Canvas />}
              </WithLists>
            </Boundary>
            <Dock />
          </section>
          <Boundary name="The side panel">
            <SidePanel />
          </Boundary>
        </main>
      </OpenDesign>
      <nav className="pane-switch" aria-label="View">
        {PANES.map(([phonePane, label]) => (
          <Button key={phonePane} aria-pressed={phonePane === pane} onClick={() => useView.setState({ phonePane })}>
            {label}
          </Button>
        ))}
      </nav>
      <OpenDialog />
      <Notices />
    </div>
  );
}
