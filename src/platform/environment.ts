import { extension, runtime } from 'webextension-polyfill';

export const isFirefox: boolean = runtime.getURL('').startsWith('moz-extension:');

/** Whether this page or worker belongs to a private window. */
export const inPrivateWindow: boolean = extension.inIncognitoContext === true;

/** Whether `fetch` can refuse a private address as it connects. Chromium can from version 142, unless that is switched off. */
export const checksAddressSpace: boolean = 'targetAddressSpace' in Request.prototype;
