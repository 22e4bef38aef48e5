// What is shown lives in the address after the "#", so that every view has a link.

const FILTER_KEYS = ['find', 'area', 'result', 'in', 'differ'];
const PANEL_KEYS = ['case', 'score', 'column', 'repetition'];
const ALL_AREAS = '*';

function currentView() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(
    [...FILTER_KEYS, ...PANEL_KEYS].map(key => [key, fragment.get(key) ?? '']));
}

function filtersOf(view) {
  return Object.fromEntries(FILTER_KEYS.map(key => [key, view[key]]));
}

function linkTo(view) {
  const fragment = new URLSearchParams(Object.entries(view).filter(([, value]) => value));
  return `#${String(fragment).replaceAll('%2F', '/').replaceAll('%3A', ':')}`;
}

function linkToCell(view, row, column, repetition) {
  return linkTo({...filtersOf(view), case: row.id, column: column.label, repetition});
}

const columnIndex = label => report.columns.findIndex(column => column.label === label);

// What the address names that this report does not have, in words; or null.
function whatIsMissing(view) {
  const row = report.rows.find(({id}) => id === view.case);
  const label = [view.column, view.in].find(each => each && columnIndex(each) < 0);
  const area = [view.area, view.score !== ALL_AREAS && view.score].find(
    each => each && !report.areas.includes(each));
  if (label)
    return `no column “${label}”`;
  if (area)
    return `no area “${area}”`;
  if (view.case && !row)
    return `no case “${view.case}”`;
  if (row && view.column && !row.cells[columnIndex(view.column)])
    return `no run of ${view.case} in the column “${view.column}”`;
  return null;
}

// A cell counts as its worst repetition, here as in the tallies.
function hasResult(cell, result) {
  if (!cell || result === 'lost-points')
    return !cell ? result === 'lost-points' : cell.score.possible - cell.score.earned > 1e-9;
  return result === 'not-pass' ? markOf(cell) !== 'pass' : markOf(cell) === result;
}

// Checks that every case gets are skipped or not by chance, so only their failures tell.
function outcomeOf(cell) {
  const checks = cell?.entries.flatMap(entry => entry.checks) ?? [];
  const telling = checks.filter(
    check => check.result === 'fail' || !['aspect', 'presence', 'cost'].includes(check.kind));
  return [markOf(cell), ...distinct(telling.map(check => `${check.name} ${check.result}`)).sort()]
    .join();
}

function mentions(row, words) {
  const checks = row.cells.flatMap(cell => (cell ? worstOf(cell).checks : []));
  const text = [row.id, row.title, ...checks.map(check => check.name)].join(' ').toLowerCase();
  return words.toLowerCase().split(' ').every(word => text.includes(word));
}

function rowMatches(row, view) {
  const index = columnIndex(view.in);
  const cells = index < 0 ? row.cells : [row.cells[index]];
  return (!view.area || row.area === view.area) &&
    (view.result ? cells.some(cell => hasResult(cell, view.result)) : cells.some(Boolean)) &&
    (!view.differ || distinct(row.cells.map(outcomeOf)).length > 1) &&
    (!view.find || mentions(row, view.find));
}
