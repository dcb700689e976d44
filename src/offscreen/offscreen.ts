import { expose } from 'comlink';
import { readMarkup } from '../core/page/indexing/read-html';
import { HTML_READER_CHANNEL } from '../platform/html-reader';

expose(readMarkup, new BroadcastChannel(HTML_READER_CHANNEL));
