import { gatherOpening } from './opening';

/** Set where this page stands alone, for a link that is not open. */
const link = new URLSearchParams(location.search).get('url');
document.body.classList.toggle('standalone', link !== null);

// The views compile while the worker and the page answer.
const views = import('./popup');
const opening = gatherOpening(link);
void views.then(({ showPopup }) => showPopup(opening));
