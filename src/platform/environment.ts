import { extension, runtime } from 'webextension-polyfill';

export const isFirefox: boolean = runtime.getURL('').startsWith('moz-extension:');

/** Whether this page or worker belongs to a private window. */
export const inPrivateWindow: boolean = extension.inIncognitoContext === true;
