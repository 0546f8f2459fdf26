import { hasWorkloads } from '../cluster/has-workloads';
import type { Design } from '../model/design';
import { reportWith, type Report } from './report';
import { workloadReportOf } from './workload-report';

/** The whole report, of the machines and of what runs on them. */
export const check = (design: Design): Report =>
  reportWith(design, hasWorkloads(design) ? workloadReportOf(design) : undefined);
