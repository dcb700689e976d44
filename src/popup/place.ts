// The same page serves as the popup, as the side panel, and alone for a link that is not open.

export const checkedLink: string | null = new URLSearchParams(location.search).get('url');

export const isSidePanel: boolean = location.hash === '#panel';

export const isPopup: boolean = checkedLink === null && !isSidePanel;
