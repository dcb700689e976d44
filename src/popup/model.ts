import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Page } from '../state/page/page';

export const PageContext = createContext<Page | undefined>(undefined);

export const usePage = (): Page => useContext(PageContext)!;

/** The views that load after the first paint. */
export type LaterViews = typeof import('./details');
