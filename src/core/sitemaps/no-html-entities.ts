// Stands in for the XML library's table of HTML entities, under both names that its parts use. See vite.config.ts.
export const htmlDecodeTree: Uint16Array = new Uint16Array();
export const htmlDecodeData: string = '';
