// The table of cases by columns, and its filters.

// With this few columns, a cell has room to say what went wrong.
const roomy = report.columns.length <= 2;

function cellNote(entry) {
  const failed = entry.checks.filter(check => check.result === 'fail');
  if (failed.length > 0)
    return failed.map(check => check.name).join(', ');
  const leftOut = entry.checks.filter(check => check.left_out).map(check => check.name);
  if (entry.result === 'pass')
    return leftOut.length > 0 && `not judged: ${leftOut.join(', ')}`;
  return entry.reason;
}

function cellLink(view, row, index) {
  const cell = row.cells[index], column = report.columns[index];
  if (!cell)
    return element('span.absent', 'not run');
  const entry = worstOf(cell);
  const isStale = entry.checks.some(check => check.standing === 'fixed');
  const remarks = [
    cell.entries.length > 1 && `${cell.as_bad}/${cell.entries.length}`,
    entry.known && 'known',
    isStale && 'stale baseline',
    entry.checks.some(check => check.standing === 'lost') && 'used to pass',
    entry.checks.some(check => check.standing === 'new') && 'new check',
    entry.in_part && 'in part',
  ].filter(Boolean).join(', ');
  return element(`a.cell.${entry.mark}${entry.known ? '.known' : ''}`, {
    href: linkToCell(view, row, column),
    title: cellNote(entry),
    'aria-label': `${row.id}, ${column.label}: ${entry.mark} ${remarks}`.trim(),
    'data-column': index,
  }, symbol(entry.mark), element('span.word', entry.mark), remarks && element('small', remarks),
  roomy && element('span.note', cellNote(entry)));
}

function caseRow(view, row) {
  return element('tr', {'data-case': row.id},
    element('th', {scope: 'row', title: row.title},
      element('div', element('code', shortName(row)), element('small', row.title))),
    row.cells.map((_, index) => element('td', cellLink(view, row, index))));
}

function areaGroup(view, rows, area, areaIndex) {
  const own = rows.filter(row => row.area === area);
  return own.length > 0 && element('tbody',
    element('tr.area', element('th', {scope: 'rowgroup'}, area),
      report.columns.map(column => element('td', scoreLink(view, column, areaIndex)))),
    own.map(row => caseRow(view, row)));
}

function neighbourCell(cells, key, current) {
  const inRow = cells.filter(cell => cell.closest('tr') === current.closest('tr'));
  const inColumn = cells.filter(cell => cell.dataset.column === current.dataset.column);
  const step = (line, by) => line[line.indexOf(current) + by] ?? current;
  return {
    ArrowLeft: step(inRow, -1),
    ArrowRight: step(inRow, 1),
    ArrowUp: step(inColumn, -1),
    ArrowDown: step(inColumn, 1),
    Home: inColumn[0],
    End: inColumn.at(-1),
  }[key];
}

function drawMatrix(view) {
  const rows = report.rows.filter(row => rowMatches(row, view));
  const table = fill(byId('matrix'),
    headRow('Case', report.columns.map(column => element('div', columnName(column)))),
    report.areas.map((area, index) => areaGroup(view, rows, area, index)));
  // The overview has the same links, and the table is one stop for the Tab key.
  table.querySelectorAll('a.score').forEach(score => { score.tabIndex = -1; });
  const cells = [...table.querySelectorAll('a.cell')];
  roveAmong(table, cells, (key, current) => neighbourCell(cells, key, current));

  const filtered = FILTER_KEYS.some(key => view[key]);
  const total = plural(report.rows.length, 'case');
  fill(byId('shown'), filtered ? `${rows.length} of ${total}` : total);
  byId('clear').hidden = !filtered;
  byId('nothing').hidden = rows.length > 0;
}

const filterControl = key => byId(`filter-${key}`);

function showFilters(view) {
  for (const key of FILTER_KEYS) {
    const control = filterControl(key);
    if (control.type === 'checkbox')
      control.checked = Boolean(view[key]);
    else if (control.value !== view[key])
      control.value = view[key];
  }
}

function chosenFilters() {
  return Object.fromEntries(FILTER_KEYS.map(key => {
    const control = filterControl(key);
    return [key, control.type === 'checkbox' ? control.checked && '1' : control.value];
  }));
}

const FILTER_WORDS = {'not-pass': 'anything but pass', 'lost-points': 'lost points'};

function setUpFilters() {
  const offer = (key, anything, values) => fill(filterControl(key), new Option(anything, ''),
    values.map(value => new Option(FILTER_WORDS[value] ?? value, value)));
  offer('area', 'all', report.areas);
  offer('result', 'any', [...Object.keys(FILTER_WORDS), ...Object.keys(MARKS)]);
  offer('in', 'any column', report.columns.map(column => column.label));
  for (const label of document.querySelectorAll('.comparing'))
    label.hidden = !comparing;
  byId('cases').classList.toggle('roomy', roomy);
  byId('cases').style.setProperty('--columns', report.columns.length);
  document.body.classList.toggle('wide', report.columns.length > 8);
}
