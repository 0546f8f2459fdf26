import { Button, type ButtonProps } from '@app/ui/Button';
import { openDialog } from '@app/ui/open-dialog';

/** Without `between`, the dialog asks for the pair that lacks a figure most. */
export const PasteRttsButton = ({ between, ...button }: ButtonProps & { between?: [string, string] }) => (
  <Button compact {...button} onClick={() => openDialog(() => import('./PasteRttsDialog'), { between })}>
    Paste round trips
  </Button>
);
