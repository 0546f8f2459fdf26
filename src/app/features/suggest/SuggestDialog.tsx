import { currentDesign } from '@app/state/editor';
import { Dialog } from '@app/ui/Dialog';
import { useDraft } from '@app/ui/drafts';
import { CheckField, NumberField, SelectField } from '@app/ui/fields';
import { GOAL_OPTIONS, PROVIDER_OPTIONS } from '@app/ui/options';
import { AmountField, RESOURCE_LABELS } from '@app/widgets/AmountField';
import { TrafficField } from '@app/widgets/TrafficField';
import type { Option } from '@core/advice/sheet/options';
import { describeFleet } from '@core/advice/suggest/against';
import { checkNeed, checkWorkers, type SuggestRequest } from '@core/advice/suggest/request';
import { catalogRegion } from '@core/catalog/regions';
import { hasWorkloads } from '@core/cluster/has-workloads';
import { SIZED, type Resource } from '@core/model/capacity';
import { useState } from 'react';
import { CountryFilter } from './CountryFilter';
import { firstRequest, withProvider } from './first-request';
import { HomeField } from './HomeField';
import { Options } from './Options';
import { ToSheet } from './Ticks';
import './suggest.css';

/** What the user has changed. The rest follows the open design. */
type Asked = Partial<Omit<SuggestRequest, 'like' | 'trafficGB'>> & {
  /** `null` once it is cleared, since a draft keeps no `undefined`. */
  trafficGB?: number | null;
  keepsCapacity?: boolean;
  bringsWorkloads?: boolean;
};

export default function SuggestDialog() {
  const [first] = useState(() => firstRequest(currentDesign()));
  const [{ keepsCapacity = true, bringsWorkloads = true, ...asked } = {}, setAsked] = useDraft<Asked>('suggest');
  const trafficGB = asked.trafficGB === null ? undefined : (asked.trafficGB ?? first.trafficGB);
  const request = { ...first, ...asked, trafficGB, like: keepsCapacity ? first.like : undefined };
  const [ticked, setTicked] = useState<Option[]>([]);
  const ticks = { ticked, setTicked };
  const isRun = hasWorkloads(currentDesign());
  const home = catalogRegion(request.provider, request.home);
  // A home means nothing without its provider, and the open design's may change before the next visit.
  const change = (changes: Asked) =>
    setAsked({
      ...asked,
      keepsCapacity,
      bringsWorkloads,
      ...(changes.home && { provider: request.provider }),
      ...changes,
    });

  function setWorkers(workers = 0) {
    const checked = checkWorkers(workers);
    if (checked.ok) change({ workers });
    return checked;
  }

  // A draft keeps no `undefined`, so a need that is cleared is 0: it must not come back from the open design.
  function setNeed(resource: Resource, amount = 0) {
    const checked = checkNeed(resource, amount);
    if (checked.ok) change({ [resource]: amount });
    return checked;
  }

  return (
    <Dialog
      title="Suggest a layout"
      size="large"
      footer={<ToSheet {...ticks} trafficGB={trafficGB} bringsWorkloads={isRun && bringsWorkloads} />}
    >
      <div className="fields suggest-fields">
        <SelectField
          label="Provider"
          value={request.provider}
          options={PROVIDER_OPTIONS}
          onCommit={(provider) => change({ provider, home: withProvider(request, provider).home })}
        />
        <SelectField
          label="Survive the loss of"
          value={request.survive}
          options={GOAL_OPTIONS}
          onCommit={(survive) => change({ survive })}
        />
        {home && <HomeField provider={request.provider} home={home} onChange={(id) => change({ home: id })} />}
      </div>
      <div className="fields suggest-needs">
        <NumberField label="Workers after the loss" value={request.workers} onCommit={setWorkers} />
        {SIZED.map((resource) => (
          <AmountField
            key={resource}
            label={`${RESOURCE_LABELS[resource]} after the loss`}
            resource={resource}
            value={request[resource] || undefined}
            placeholder="Any"
            onCommit={(amount) => setNeed(resource, amount)}
          />
        ))}
      </div>
      {home && <CountryFilter request={request} home={home} onChange={change} />}
      <div className="suggest-more">
        <div>
          <CheckField
            label="Even while any one machine is out for maintenance"
            value={!!request.maintenance}
            onCommit={(isOn) => change({ maintenance: !!isOn })}
          />
          {home && first.like && (
            <CheckField
              label={`Keep the capacity of the open design's workers (${describeFleet(first.like)})`}
              value={request.like !== undefined && request.workers > 0}
              disabled={request.workers === 0}
              onCommit={(isOn) => change({ keepsCapacity: isOn })}
            />
          )}
          {isRun && (
            <CheckField
              label="Bring the open design's workloads, with new pods and volumes"
              value={bringsWorkloads}
              onCommit={(isOn) => change({ bringsWorkloads: isOn })}
            />
          )}
        </div>{' '}
        <TrafficField value={trafficGB} onCommit={(given) => change({ trafficGB: given ?? null })} />
      </div>{' '}
      <Options {...ticks} request={request} bringsWorkloads={isRun && bringsWorkloads} />
    </Dialog>
  );
}
