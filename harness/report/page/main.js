// Draws the page, and again whenever the address changes.

let drawnFilters = null;
// The panel was opened from this page, so closing it is a step back.
let panelIsAStep = false;

function draw() {
  const view = currentView(), filters = linkTo(filtersOf(view));
  // Opening a cell leaves the table as it is, so that the focus can come back to that cell.
  if (filters !== drawnFilters) {
    drawnFilters = filters;
    showFilters(view);
    drawChanges(view);
    drawOverview(view);
    drawMatrix(view);
  }
  const missing = whatIsMissing(view);
  fill(byId('no-such'), missing && `This report has ${missing}.`).hidden = !missing;
  drawDetails(view);
}

// Typing in a filter and moving about in the panel leave no steps for the Back button.
function replaceView(view) {
  history.replaceState(null, '', linkTo(view));
  draw();
}

function listen() {
  const dialog = byId('details');
  addEventListener('hashchange', () => {
    const wasOpen = dialog.open;
    draw();
    panelIsAStep = dialog.open && (panelIsAStep || !wasOpen);
  });
  for (const type of ['input', 'change'])
    byId('filters').addEventListener(type, () => replaceView(chosenFilters()));
  byId('clear').addEventListener('click', event => {
    event.preventDefault();
    replaceView({});
  });
  byId('overview').addEventListener('click', event => {
    if (!event.target.closest('.filters'))
      return;
    event.preventDefault();
    history.pushState(null, '', event.target.closest('a').hash);
    draw();
    byId('shown').focus();
    byId('cases').scrollIntoView();
  });
  dialog.addEventListener('close', () => {
    const view = currentView();
    if (dialog.open || !(view.case || view.score) || whatIsMissing(view))
      return;
    if (panelIsAStep)
      history.back();
    else
      replaceView(filtersOf(view));
  });
  // The article fills the dialog, so a click on the dialog itself is on its backdrop.
  dialog.addEventListener('click', event => {
    if (event.target === dialog)
      dialog.close();
    const link = event.target.closest('a[href^="#"]');
    if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      history.replaceState(null, '', link.hash);
      draw();
    }
  });
  addEventListener('keydown', event => {
    if (event.key === '/' && !dialog.open && event.target !== filterControl('find')) {
      event.preventDefault();
      filterControl('find').focus();
    }
  });
}

drawHeading();
drawWholeRuns();
drawFoot();
setUpFilters();
listen();
draw();
