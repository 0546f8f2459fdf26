import { useFindings } from '@app/state/findings';
import type { Finding } from '@core/rules/rule';

export const elementIdOf = ({ number }: Finding) => `finding-${number}`;

/** A finding moves in the list when its risk is accepted or withdrawn, and the focus goes with it. */
export function focusFinding({ rule, at }: Finding): void {
  const findings = useFindings.getState().all();
  const moved = findings.find((other) => other.rule === rule && other.at.join('\n') === at.join('\n'));
  if (moved) document.getElementById(elementIdOf(moved))?.focus();
}
