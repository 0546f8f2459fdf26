import { PROVIDER_IDS, PROVIDERS, type ProviderId } from '../providers';
import { assumedRtt, type Rtt } from '../providers/provider';
import { catalogRegion, distanceKm } from './regions';

export const WITHIN_ZONE = assumedRtt(0.25);

const positions = new Map(
  PROVIDER_IDS.map((provider) => {
    const regions = Object.keys(PROVIDERS[provider].betweenRegions?.measured ?? {});
    return [provider, new Map(regions.map((id, index) => [id, index]))];
  }),
);

/** Between two different regions: measured, else estimated from their distance, else unknown. */
export function catalogRtt(provider: ProviderId, a: string, b: string): Rtt | undefined {
  const survey = PROVIDERS[provider].betweenRegions;
  if (!survey) return undefined;
  const { source, date, measured, fit, older } = survey;

  const [atA, atB] = [positions.get(provider)?.get(a), positions.get(provider)?.get(b)];
  const ms = atA !== undefined && atB !== undefined && (atA > atB ? measured[a]?.[atB] : measured[b]?.[atA]);
  if (typeof ms === 'number') {
    return {
      ms,
      basis: 'measured',
      source,
      date: older?.regions.some((id) => id === a || id === b) ? older.date : date,
    };
  }

  const [from, to] = [catalogRegion(provider, a), catalogRegion(provider, b)];
  if (!from || !to) return undefined;
  const estimate = fit.baseMs + fit.msPerKm * distanceKm(from, to);
  return { ms: Math.round(estimate * 10) / 10, basis: 'estimated', source: `distance, fitted to ${source}`, date };
}

/** "measured: cloudping.co, 2025-07-17" */
export const describeOrigin = ({ basis, source, date }: Rtt): string => `${basis}: ${source}${date ? `, ${date}` : ''}`;

/** Nobody timed it. It says so even where its source is out of sight. */
export const isGuess = ({ basis }: Rtt): boolean => basis === 'estimated' || basis === 'assumed';
