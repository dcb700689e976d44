import { expose } from 'comlink';
import { OFFSCREEN_CHANNEL } from '../platform/offscreen';
import { offscreenCalls } from '../platform/offscreen-calls';

expose(offscreenCalls, new BroadcastChannel(OFFSCREEN_CHANNEL));
