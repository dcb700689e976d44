import { expose } from '../../compute/connect';
import { popupCalls } from '../../compute/popup-calls';

expose(popupCalls);
