/** Set by `npm run test:release`. */
export const isRelease = process.env.MODE === 'release';
