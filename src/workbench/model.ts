import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { SiteModels, Workbench } from '../state/workbench';

export const WorkbenchContext = createContext<Workbench | undefined>(undefined);

export const useWorkbench = (): Workbench => useContext(WorkbenchContext)!;

/** For the views that are shown only for a site, once its file has come. */
export function useSite(): Workbench & SiteModels {
  const workbench = useWorkbench();
  return { ...workbench, ...workbench.site! };
}
