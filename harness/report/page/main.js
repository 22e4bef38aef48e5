// Draws the page, and again whenever the address changes.

let drawnFilters = null;

function draw() {
  const view = currentView(), filters = linkTo(filtersOf(view));
  // Opening a cell leaves the table as it is, so that the focus can come back to that cell.
  if (filters !== drawnFilters) {
    drawnFilters = filters;
    showFilters(view);
    drawMatrix(view);
  }
  drawDetails(view);
}

// Typing in a filter and closing the panel leave no steps for the Back button.
function replaceView(view) {
  history.replaceState(null, '', linkTo(view));
  draw();
}

function listen() {
  const dialog = byId('details');
  addEventListener('hashchange', draw);
  for (const type of ['input', 'change'])
    byId('filters').addEventListener(type, () => replaceView(chosenFilters()));
  byId('clear').addEventListener('click', event => {
    event.preventDefault();
    replaceView({});
  });
  byId('overview').addEventListener('click', event => {
    if (event.target.closest('.filters'))
      byId('cases').scrollIntoView();
  });
  dialog.addEventListener('close', () => {
    if (!dialog.open)
      replaceView(filtersOf(currentView()));
  });
  // The article fills the dialog, so a click on the dialog itself is on its backdrop.
  dialog.addEventListener('click', event => {
    if (event.target === dialog)
      dialog.close();
  });
  addEventListener('keydown', event => {
    if (event.key === '/' && !dialog.open && event.target !== filterControl('find')) {
      event.preventDefault();
      filterControl('find').focus();
    }
  });
}

drawHeading();
drawOverview();
drawWholeRuns();
drawFoot();
setUpFilters();
listen();
draw();
