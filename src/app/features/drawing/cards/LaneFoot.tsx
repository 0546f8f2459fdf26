import { ENDPOINT_WORDS, NAT_WORDS, SHARE_WORDS, zoneFacts } from '@core/layout/zone-facts';
import { ShareBar } from './ShareBar';
import { useShown } from './use-shown';

/** What else is lost with the zone: its part of the API's endpoint, its NAT gateway, and its share of the cores. */
export function LaneFoot({ zone }: { zone: string }) {
  const { hasEndpoint, nat, share, percent } = useShown((design) => zoneFacts(design, zone));
  if (!hasEndpoint && !nat && !share) return null;
  return (
    <div className="lane-foot hstack">
      {hasEndpoint && (
        <span className="fixture" data-fixture="api" role="img" aria-label={ENDPOINT_WORDS} title={ENDPOINT_WORDS}>
          API
        </span>
      )}
      {nat && (
        <span className="fixture" data-fixture={nat} role="img" aria-label={NAT_WORDS[nat]} title={NAT_WORDS[nat]}>
          NAT
        </span>
      )}
      {!!share && (
        <>
          <ShareBar share={share} />
          <span className="share-words" title={SHARE_WORDS}>
            {percent} <span>of cores</span>
          </span>
        </>
      )}
    </div>
  );
}
