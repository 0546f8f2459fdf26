import { compare } from '@app/features/compare';
import { cost } from '@app/features/cost';
import { drawing } from '@app/features/drawing';
import { failure } from '@app/features/failure';
import { findings } from '@app/features/findings';
import { importing } from '@app/features/import';
import { inspector } from '@app/features/inspector';
import { latency } from '@app/features/latency';
import { library } from '@app/features/library';
import { review } from '@app/features/review';
import { settings } from '@app/features/settings';
import { share } from '@app/features/share';
import { sheet } from '@app/features/sheet';
import { suggest } from '@app/features/suggest';
import { terraform } from '@app/features/terraform';
import { verdict } from '@app/features/verdict';
import { workloads } from '@app/features/workloads';
import { yaml } from '@app/features/yaml';

/** In the order of their tabs, and of their commands in the header and the menus. */
export const FEATURES = [
  findings,
  workloads,
  terraform,
  yaml,
  latency,
  library,
  review,
  sheet,
  suggest,
  compare,
  importing,
  share,
  verdict,
  cost,
  drawing,
  failure,
  inspector,
  settings,
];

export const TABS = FEATURES.flatMap(({ tab }) => tab ?? []);
