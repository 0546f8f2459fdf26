import { Dialog } from '@app/ui/Dialog';
import { Starters } from '@app/widgets/Starters';

export default function StartersDialog() {
  return (
    <Dialog title="Start from an example" size="small">
      <p className="muted">It opens as a new design. What you have drawn stays in your library.</p>
      <Starters inFull />
    </Dialog>
  );
}
