import { isEqual } from 'es-toolkit';
import type { Design } from '../../model/design';
import { lossesNoLongerSurvived } from './losses';
import { goalsLowered, needsLowered } from './promises';
import type { Regression } from './regression';
import { risksAccepted } from './risks';
import { workloadNeedsLowered } from './workloads';

/** All that `now` gives up of `old`. A design can always be made to pass by asking less of it, and this tells. */
export const regressionsOf = (old: Design, now: Design): Regression[] =>
  isEqual(old, now)
    ? []
    : [goalsLowered, needsLowered, workloadNeedsLowered, lossesNoLongerSurvived, risksAccepted].flatMap((find) =>
        find(old, now),
      );
