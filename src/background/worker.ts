// Chromium's entry. A service worker can import nothing after its start.
import './head-start';
import { listen } from './listen';
import * as watching from './watch';

listen(async () => watching);
