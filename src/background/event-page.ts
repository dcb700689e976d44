// Firefox's entry. Firefox compiles the whole script at every wake-up, so it holds only what a badge needs.
import './head-start';
import { listen } from './listen';

listen(() => import('./watch'));
