import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Page } from '../state/page/page';
import type { WholePage } from '../state/page/whole-page';

/** The views that load after the first paint. */
export type LaterViews = typeof import('./details');

type PageSoFar = Page & Partial<WholePage> & { later?: LaterViews };

export const PageContext = createContext<PageSoFar | undefined>(undefined);

/** For the first screen, which gets the later views and the rest of the model together. */
export const usePage = (): PageSoFar => useContext(PageContext)!;

/** For the later views. */
export const useWholePage = (): WholePage => usePage() as WholePage;
