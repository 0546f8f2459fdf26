import { TrafficField } from '@app/widgets/TrafficField';
import { configure, useDesign } from '@app/state/editor';
import { openSheet } from '@app/features/sheet';
import { Button } from '@app/ui/Button';
import { Columns3 } from 'lucide-react';
import { Bullets } from '@app/ui/Bullets';
import { Dialog } from '@app/ui/Dialog';
import { monthlyCost } from '@core/analysis/cost';
import { breakdownOf, describeCost, LEFT_OUT, priceNotes, type CostRow } from '@core/analysis/cost-words';
import './cost.css';

function Row({ row: { what, machine, disk, isTypeAssumed, region, count, price } }: { row: CostRow }) {
  return (
    <tr>
      <th scope="row">
        {what}
        <div className="cost-ids muted mono">
          {machine && (
            <span>
              {machine} {isTypeAssumed && <span className="cost-assumed">assumed</span>}
            </span>
          )}
          {disk && <span>{disk}</span>}
          <span>{region}</span>
        </div>
      </th>
      <td>{count}</td>
      {'reason' in price ? (
        <td colSpan={2} className="cost-unpriced">
          <strong>unpriced</strong>
          <div className="muted small">{price.reason}</div>
        </td>
      ) : (
        <>
          <td>{price.each}</td>
          <td>{price.monthly}</td>
        </>
      )}
    </tr>
  );
}

function Sum({ name, amount, scope }: { name: string; amount: string; scope: 'row' | 'rowgroup' }) {
  return (
    <tr className="cost-group">
      <th scope={scope} colSpan={2}>
        {name}
      </th>
      <td colSpan={2}>{amount}</td>
    </tr>
  );
}

export default function CostDialog({ asksTraffic }: { asksTraffic: boolean }) {
  const cost = monthlyCost(useDesign());
  const { groups, total } = breakdownOf(cost);
  return (
    <Dialog
      title="Monthly cost"
      footer={
        <Button icon={Columns3} onClick={() => openSheet()}>
          Compare on a decision sheet
        </Button>
      }
    >
      <p className="cost-total">{describeCost(cost)}</p>
      {cost.currency && (
        <TrafficField
          value={cost.trafficGB}
          hint="It is taken to go evenly from every worker to every worker."
          isFirst={asksTraffic}
          onCommit={(trafficGB) => configure({ trafficGB })}
        />
      )}
      {groups.length > 0 && (
        <table className="table cost-table" aria-label="Breakdown" tabIndex={0}>
          <thead>
            <tr>
              <th scope="col">What</th>
              <th scope="col">Count</th>
              <th scope="col">Each</th>
              <th scope="col">A month</th>
            </tr>
          </thead>
          {groups.map(({ name, subtotal, rows }) => (
            <tbody key={name}>
              <Sum name={name} amount={subtotal} scope="rowgroup" />
              {rows.map((row, index) => (
                <Row key={index} row={row} />
              ))}
            </tbody>
          ))}
          <tfoot>
            <Sum name="Total" amount={total} scope="row" />
          </tfoot>
        </table>
      )}
      <Bullets className="muted small" items={cost.currency ? [...priceNotes(cost), LEFT_OUT] : []} />
    </Dialog>
  );
}
