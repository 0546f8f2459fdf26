import { Button } from '@app/ui/Button';
import { pasteBox } from '@app/ui/paste-box';
import { FolderOpen, Lock } from 'lucide-react';
import { useRef, type ClipboardEvent } from 'react';
import { sourceOf, type Source } from './source';
import { WhereToGetIt } from './WhereToGetIt';

/** Laying out more than this in a text box would freeze the page. */
const LONGEST_SHOWN = 100_000;

interface SourceFormProps {
  text: string;
  onText: (text: string) => void;
  onSource: (source: Source) => void;
}

export function SourceForm({ text, onText, onSource }: SourceFormProps) {
  const picker = useRef<HTMLInputElement>(null);

  /** A paste that fills the box is read at once. One into other text is an edit. */
  function paste(event: ClipboardEvent<HTMLTextAreaElement>) {
    const source = sourceOf(event.clipboardData);
    const { selectionStart, selectionEnd } = event.currentTarget;
    const shown = (source.text?.length ?? Infinity) <= LONGEST_SHOWN ? source.text : undefined;
    if (shown !== undefined && selectionEnd - selectionStart < text.length) return;
    event.preventDefault();
    onText(shown ?? '');
    onSource(source);
  }

  return (
    <>
      <textarea
        className="input mono import-text"
        aria-label="Text to import"
        placeholder="Paste nodes and pods, manifests, etcdctl's output, a cluster's config, a design or a link. Or drop files here."
        {...pasteBox(text)}
        autoFocus
        data-autofocus
        value={text}
        onChange={({ target }) => onText(target.value)}
        onPaste={paste}
      />
      <div className="row">
        <Button icon={FolderOpen} onClick={() => picker.current?.click()}>
          Choose files…
        </Button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => target.files?.length && onSource({ files: Array.from(target.files) })}
        />
        <Button
          className="push"
          variant="primary"
          disabled={text.trim() === ''}
          onClick={() => onSource({ files: [], text })}
        >
          Read
        </Button>
      </div>
      <p className="import-private muted">
        <Lock size={14} /> Nothing leaves the browser. No secret, environment, argument, image or annotation is kept.
      </p>
      <WhereToGetIt />
    </>
  );
}
