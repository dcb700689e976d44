import { extension } from 'webextension-polyfill';

/** Set by the build, which then leaves out the other browser's code. */
export const isFirefox: boolean = import.meta.env.BROWSER === 'firefox';

/** Whether this page or worker belongs to a private window. */
export const inPrivateWindow: boolean = extension.inIncognitoContext === true;

/** Whether `fetch` can refuse a private address as it connects. Chromium can from version 142, unless that is switched off. */
export const checksAddressSpace: boolean = 'targetAddressSpace' in Request.prototype;
