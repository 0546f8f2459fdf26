import { act } from '@app/state/actions';
import type { ReactNode } from 'react';

export const setMaintenance = (isOn: boolean) =>
  act([{ type: 'configure', changes: { maintenance: isOn || undefined } }], 'Changed the goal');

export const MaintenanceSwitch = ({ isOn, children }: { isOn: boolean; children: ReactNode }) => (
  <label
    className="maintenance hstack"
    title="The goal must hold even while any one machine is out, as it is in an upgrade or a repair"
  >
    <input type="checkbox" checked={isOn} onChange={({ target }) => setMaintenance(target.checked)} />
    {children}
  </label>
);
