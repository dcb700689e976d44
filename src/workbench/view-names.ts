import type { ViewName } from '../state/address';

export const VIEW_NAMES: Record<ViewName, string> = {
  sites: 'Sites',
  compare: 'Compare sites',
  audit: 'Audit',
  urls: 'URLs',
  logs: 'Logs',
  draft: 'Draft',
  changes: 'Changes',
};
