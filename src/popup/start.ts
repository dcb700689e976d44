import { gatherOpening, isPopup } from './opening';

document.body.classList.toggle('standalone', !isPopup);

// The views compile while the worker and the page answer.
const views = import('./popup');
const opening = gatherOpening();
void views.then(({ showPopup }) => showPopup(opening));
