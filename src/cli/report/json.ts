import { isUnnamedZone } from '@core/model/unnamed-zones';
import { isUnread, type Checked, type Examined, type Place } from '../check/examined';
import { withFixes } from './with-fixes';

const placeJson = ({ file, line }: Place) => ({ file, line: line ?? null });

/** What `check --json` prints. Its keys are a promise: add to them, and change none. */
export const reportJson = ({
  design,
  report: { verdict, survives, etcd, placement, totals },
  findings,
  against,
}: Checked) => ({
  verdict,
  survives,
  etcd: etcd && {
    voters: etcd.voters,
    votersUp: etcd.votersUp,
    quorum: etcd.quorum,
    maxRttMs: etcd.maxRttMs,
    commitMs: etcd.commitMs,
  },
  placement: Object.fromEntries([...placement].filter(([zone]) => !isUnnamedZone(zone))),
  totals,
  findings: withFixes(design, findings).map(({ rule, severity, message, at, accepted, place, fixes, whyNone }) => ({
    rule,
    severity,
    message,
    at,
    accepted,
    ...placeJson(place),
    fixes: fixes.map(({ label, leaves, manifest }) => ({
      label,
      manifest,
      stillFails: leaves.length > 0 ? leaves.map(({ message }) => message) : undefined,
    })),
    whyNone,
  })),
  against: against && {
    file: against.label ?? null,
    error: against.fault?.message,
    regressions: against.regressions.map(({ rule, title, detail, at, place }) => ({
      rule,
      message: `${title}. ${detail}`,
      at,
      ...placeJson(place),
    })),
  },
});

/** The same for several arguments. */
export const clustersJson = (all: readonly Examined[]) => ({
  clusters: all.map((one) => ({
    file: one.label,
    status: one.status,
    ...(isUnread(one) ? { error: one.fault.message } : reportJson(one)),
  })),
});
