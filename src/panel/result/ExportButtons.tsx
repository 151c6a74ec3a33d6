import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/Button';
import type { Row } from '../ui/cells';
import { download } from '../ui/download';
import { toCsv } from './csv';

interface Props {
  /** The file's name, less its extension. */
  name: string;
  /** What is exported, for the buttons' labels. */
  what: string;
  disabled?: boolean;
  json(): unknown;
  rows(): readonly Row[];
}

export function ExportButtons({ name, what, disabled, json, rows }: Props): ReactNode {
  const formats = {
    JSON: () => download(`${name}.json`, `${JSON.stringify(json(), null, 2)}\n`, 'application/json'),
    CSV: () => download(`${name}.csv`, toCsv(rows()), 'text/csv'),
  };
  return (
    <span className="row export-buttons">
      {Object.entries(formats).map(([format, save]) => (
        <Button
          key={format}
          variant="quiet"
          className="muted"
          icon={Download}
          disabled={disabled}
          aria-label={`Export ${what} as ${format}`}
          title={`Export ${what} as ${format}`}
          onClick={save}
        >
          {format}
        </Button>
      ))}
    </span>
  );
}
