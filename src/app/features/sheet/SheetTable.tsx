import { Pill } from '@app/ui/Pill';
import type { Row } from '@core/advice/sheet/rows';
import type { Sheet } from '@core/advice/sheet/sheet';
import { clsx } from 'clsx';
import { useState, type CSSProperties } from 'react';

function Picture({ svg, alt }: { svg: string; alt: string }) {
  return <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt={alt} />;
}

function Cell({ cell: { text, note, tone, items, differs } }: { cell: Row['cells'][number] }) {
  return (
    <td className={clsx({ differs })}>
      {tone ? <Pill tone={tone}>{text}</Pill> : <span className="sheet-figure">{text}</span>}
      {note && <div className="sheet-note">{note}</div>}
      {items && (
        <ul>
          {items.map((item, index) => (
            <li key={index}>
              {item.text}
              {item.note && <q className="sheet-note">{item.note}</q>}
            </li>
          ))}
        </ul>
      )}
    </td>
  );
}

export function SheetTable({ sheet: { columns, sections } }: { sheet: Sheet }) {
  const [enlarged, enlarge] = useState<string>();
  const large = columns.find(({ letter }) => letter === enlarged);
  return (
    <table className="sheet-table" aria-label="Options" style={{ '--options': columns.length } as CSSProperties}>
      <thead>
        <tr>
          <td />
          {columns.map(({ letter, title, place }) => (
            <th key={letter} scope="col">
              <span className="sheet-letter">{letter}</span> {title}
              <div className="sheet-note">{place}</div>
            </th>
          ))}
        </tr>
      </thead>
      <tbody className="sheet-pictures">
        <tr>
          <th scope="row">Layout</th>
          {columns.map((column) => (
            <td key={column.letter}>
              <button
                type="button"
                title={column === large ? 'Put away' : 'Enlarge'}
                aria-expanded={column === large}
                onClick={() => enlarge(column === large ? undefined : column.letter)}
              >
                <Picture svg={column.outline} alt={`The layout of ${column.letter}`} />
              </button>
            </td>
          ))}
        </tr>
        {large && (
          <tr className="sheet-large">
            <td colSpan={columns.length + 1}>
              <Picture svg={large.svg} alt={`The drawing of ${large.letter}`} />
            </td>
          </tr>
        )}
      </tbody>
      {sections.map(({ title, rows }) => (
        <tbody key={title}>
          <tr className="sheet-section">
            <th scope="rowgroup" colSpan={columns.length + 1}>
              {title}
            </th>
          </tr>
          {rows.map(({ label, cells, isTotal }) => (
            <tr key={label} className={clsx({ 'sheet-total': isTotal })}>
              <th scope="row">{label}</th>
              {cells.map((cell, index) => (
                <Cell key={index} cell={cell} />
              ))}
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}
