import { serve } from '@app/platform/workers/serve';
import type { Option } from '@core/advice/sheet/options';
import { sheetOf } from '@core/advice/sheet/sheet';

const jobs = {
  sheet: ({ options, page, trafficGB }: { options: Option[]; page: string; trafficGB: number | undefined }) =>
    sheetOf(options, page, trafficGB),
};

export type SheetJobs = typeof jobs;

serve(jobs);
