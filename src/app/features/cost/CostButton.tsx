import { useDesign } from '@app/state/editor';
import { runCommand } from '@app/ui/command';
import { monthlyCost } from '@core/analysis/cost';
import { describeCost } from '@core/analysis/cost-words';
import { costCommand } from './command';
import './cost.css';

export default function CostButton() {
  const words = describeCost(monthlyCost(useDesign()));
  return (
    <button
      type="button"
      className="cost-button"
      aria-haspopup="dialog"
      aria-label={`Cost: ${words}`}
      title={`${words}. Click for the breakdown.`}
      onClick={() => runCommand(costCommand)}
    >
      {words}
    </button>
  );
}
