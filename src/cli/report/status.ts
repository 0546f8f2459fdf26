import type { Report } from '@core/rules/report';

export const exitStatusOf = ({ verdict }: Report): 0 | 1 => (verdict === 'meets' || verdict === 'accepted' ? 0 : 1);
