// The data, and the small parts that the whole page is made of. The scripts are joined into one module.

const byId = id => document.getElementById(id);

// The data of a large report is gzipped, and in base64.
function unpack(digits) {
  const bytes = Uint8Array.from(atob(digits), character => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}

const embedded = JSON.parse(byId('data').textContent);
const report = typeof embedded === 'string' ? await unpack(embedded) : embedded;
const comparing = report.columns.length > 1;

// Each mark has a symbol and a word, so that colour is never the only difference.
const MARKS = {
  pass: {symbol: '✓', meaning: 'it passed; “in part” if a check of it was not judged'},
  warning: {symbol: '!', meaning: 'passed, but a check of quality (should) failed'},
  fail: {symbol: '✕', meaning: 'wrong or lost data, or harm; “known” if the baseline lists it'},
  unsupported: {symbol: '–', meaning: 'the profiler does not claim what the case needs'},
  skip: {symbol: '»', meaning: 'the machine could not host the case'},
  inconclusive: {symbol: '?', meaning: 'too few samples to say'},
  broken: {symbol: '⊘', meaning: 'the set-up failed, so there is no verdict on the profiler'},
};

const isShown = part => Boolean(part) || part === 0;

// Strings become text nodes and never markup. Children that are null, false or '' are left out.
function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat(Infinity).filter(isShown))
    parent.append(child);
  return parent;
}

// element('a.cell.fail', {href}, 'text'); the attributes are optional.
function element(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const node = document.createElement(tag);
  if (classes.length)
    node.classList.add(...classes);
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift()))
      if (isShown(value))
        node.setAttribute(name, value);
  }
  return fill(node, children);
}

const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const distinct = values => [...new Set(values)];
const formatNumber = number =>
  number.toLocaleString('en', {maximumFractionDigits: Math.abs(number) < 10 ? 3 : 0});
const worstOf = cell => cell.entries[cell.worst];
const markOf = cell => (cell ? worstOf(cell).mark : null);
const shortName = row => row.id.slice(row.area.length + 1) || row.id;

function symbol(mark) {
  return element(`span.symbol.${mark}`, {'aria-hidden': 'true'}, MARKS[mark].symbol);
}

function badge(mark, word = mark) {
  return element(`span.badge.${mark}`, symbol(mark), word);
}

function columnName(column) {
  return [element('b', column.name), column.detail && element('small', column.detail)];
}

function headRow(...headings) {
  return element('thead', element('tr', headings.flat().map(
    heading => element('th', {scope: 'col'}, heading))));
}

// Makes `items` one stop for the Tab key, within which `next(key, current)` moves the focus.
function roveAmong(container, items, next) {
  items.forEach((item, index) => { item.tabIndex = index === 0 ? 0 : -1; });
  container.onkeydown = event => {
    if (!items.includes(event.target) || event.altKey || event.ctrlKey || event.metaKey)
      return;
    const target = next(event.key, event.target);
    if (!target)
      return;
    event.preventDefault();
    event.target.tabIndex = -1;
    target.tabIndex = 0;
    target.focus();
  };
}
