import type { Design } from '@core/model/design';
import { isUnnamedZone } from '@core/model/unnamed-zones';
import type { Report } from '@core/rules/report';
import { withFixes } from './with-fixes';

/** What `check --json` prints. Its keys are a promise: add to them, and change none. */
export const reportJson = (design: Design, { verdict, survives, etcd, placement, totals, findings }: Report) => ({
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
  findings: withFixes(design, findings).map(({ rule, severity, message, at, accepted, fixes, whyNone }) => ({
    rule,
    severity,
    message,
    at,
    accepted,
    fixes: fixes.map(({ label, leaves, manifest }) => ({
      label,
      manifest,
      stillFails: leaves.length > 0 ? leaves.map(({ message }) => message) : undefined,
    })),
    whyNone,
  })),
});
