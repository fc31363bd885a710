import { Button, Search } from './controls';

type Props = { dirty: boolean; onAction: (name: string) => void };

export function Toolbar({ dirty, onAction }: Props) {
  return (
    <header className="toolbar">
      <Search placeholder="Find a note" />
      <div className="actions">
        <Button icon="save" disabled={!dirty} onClick={() => onAction('save')}>
          Save
        </Button>
        <Button icon="print" onClick={() => onAction('print')}>
          Print
        </Button>
      </div>
    </header>
  );
}
