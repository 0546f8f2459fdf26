import { Sourced } from '@app/ui/Sourced';
import { citedParts } from '@core/rules/cited';
import type { Observation } from '@core/rules/rule';

/** A finding's detail, with each source behind its figure. */
export const Detail = ({ finding: { detail, rtts } }: { finding: Observation }) =>
  citedParts(detail, rtts).map(({ text, source }, index) =>
    source === undefined ? (
      text
    ) : (
      <Sourced key={index} source={source}>
        {text}
      </Sourced>
    ),
  );
