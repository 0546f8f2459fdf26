import { openCost } from './command';

/** Beside a comparison of costs that leaves traffic out. */
export const AddTraffic = () => (
  <button type="button" className="link" aria-haspopup="dialog" onClick={() => openCost(true)}>
    Add traffic
  </button>
);
