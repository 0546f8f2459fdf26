import { runCommand } from '@app/ui/command';
import { VERDICT_TONES } from '@core/rules/marks';
import { Check, CircleHelp, Hourglass, MousePointer2, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { lossesCommand } from './command';
import './face.css';

const LONG_HEADLINE = 52;

const ICONS = {
  meets: Check,
  fails: X,
  accepted: TriangleAlert,
  unknown: CircleHelp,
  waiting: Hourglass,
  empty: MousePointer2,
};

interface FaceProps {
  verdict: keyof typeof ICONS;
  headline: string;
  /** Each takes its place by its class: `verdict-facts`, `verdict-basis`, `verdict-levels` and `verdict-links`. */
  children: ReactNode;
}

/** The frame that the design's verdict and a test's result share. */
export function Face({ verdict, headline, children }: FaceProps) {
  const Icon = ICONS[verdict];
  return (
    <div className="verdict-face">
      <span className="verdict-icon" data-tone={VERDICT_TONES[verdict]}>
        <Icon size={20} strokeWidth={2.5} />
      </span>
      <h2 title={headline} data-long={headline.length > LONG_HEADLINE || undefined}>
        {headline}
      </h2>
      {children}
    </div>
  );
}

export const LossesLink = () => (
  <button type="button" className="link losses-link" onClick={() => runCommand(lossesCommand)}>
    See every loss
  </button>
);
