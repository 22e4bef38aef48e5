// What is shown lives in the address after the "#", so that every view has a link.

const FILTER_KEYS = ['find', 'area', 'result', 'in', 'differ'];
const CELL_KEYS = ['case', 'column', 'repetition'];

function currentView() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(
    [...FILTER_KEYS, ...CELL_KEYS].map(key => [key, fragment.get(key) ?? '']));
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

function hasResult(cell, result) {
  return cell !== null && cell.entries.some(
    entry => (result === 'not-pass' ? entry.mark !== 'pass' : entry.mark === result));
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
    (!view.differ || distinct(row.cells.map(markOf)).length > 1) &&
    (!view.find || mentions(row, view.find));
}
