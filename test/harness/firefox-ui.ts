import { FIREFOX_EXTENSION, inFirefoxWindow } from '../../scripts/browser/firefox-window';
import { FIREFOX_ID } from '../../scripts/browser/launch';

export const stopFirefoxBackground = (browser) =>
  inFirefoxWindow(browser, `${FIREFOX_EXTENSION}.terminateBackground({ disableResetIdleForTest: true })`);

export async function firefoxPopupPng(browser) {
  const dataUrl = await inFirefoxWindow(
    browser,
    `(async () => {
      const popup = document.querySelector('browser.webextension-popup-browser');
      const bitmap = await popup.browsingContext.currentWindowGlobal.drawSnapshot(null, 1, 'white');
      const canvas = Object.assign(document.createElementNS('http://www.w3.org/1999/xhtml', 'canvas'), { width: bitmap.width, height: bitmap.height });
      canvas.getContext('2d').drawImage(bitmap, 0, 0);
      return canvas.toDataURL();
    })()`,
  );
  return Buffer.from(dataUrl.split(',')[1], 'base64');
}

export const allowFirefoxInPrivate = (browser) =>
  inFirefoxWindow(
    browser,
    `(async () => {
      const { ExtensionPermissions } = ChromeUtils.importESModule('resource://gre/modules/ExtensionPermissions.sys.mjs');
      await ExtensionPermissions.add('${FIREFOX_ID}', { permissions: ['internal:privateBrowsingAllowed'], origins: [] });
      await (await AddonManager.getAddonByID('${FIREFOX_ID}')).reload();
    })()`,
  );

export const trustInFirefox = (browser, pem) =>
  inFirefoxWindow(
    browser,
    `void Cc['@mozilla.org/security/x509certdb;1'].getService(Ci.nsIX509CertDB)
      .addCertFromBase64('${pem.replace(/-----.*|\s/g, '')}', 'C,,')`,
  );

/** Sends what Firefox's menu does when one of our items is chosen. */
export const clickMenuInFirefox = (browser, info) =>
  inFirefoxWindow(
    browser,
    `void ${FIREFOX_EXTENSION}.emit('webext-menu-menuitem-click', ${JSON.stringify(info)}, gBrowser.selectedTab)`,
  );

export const openFirefoxSidebar = (browser) =>
  inFirefoxWindow(
    browser,
    "void SidebarController.show([...SidebarController.sidebars.keys()].find((id) => id.endsWith('-sidebar-action')))",
  );
