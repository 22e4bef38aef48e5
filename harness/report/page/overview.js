// The top of the page: each column's scores and the cases that it gets wrong. And the foot.

const MOST_NAMED_FAILURES = comparing ? 5 : 24;

const rowsMarked = (index, mark) => report.rows.filter(row => markOf(row.cells[index]) === mark);

// Failures that the baseline does not know come first, then those that fewer columns share.
function mostTellingFirst(rows, index) {
  const sharers = row => row.cells.filter(cell => markOf(cell) === 'fail').length;
  const known = row => worstOf(row.cells[index]).known;
  return [...rows].sort((a, b) => known(a) - known(b) || sharers(a) - sharers(b));
}

function filterLink(selector, filters, ...children) {
  return element(`${selector}.filters`, {href: linkTo(filters)}, children);
}

function failureList(view, column, index) {
  const failed = mostTellingFirst(rowsMarked(index, 'fail'), index);
  if (failed.length === 0)
    return element('span.muted', column.score.right === null ? 'No verdict' : 'Fails no case');
  const unnamed = failed.length - MOST_NAMED_FAILURES;
  return [
    element('span.muted', 'Fails'),
    failed.slice(0, MOST_NAMED_FAILURES).map(row => element(
      worstOf(row.cells[index]).known ? 'a.chip.known' : 'a.chip',
      {href: linkToCell(view, row, column), title: row.title ?? row.id}, shortName(row))),
    unnamed > 0 && filterLink('a', {result: 'fail', in: column.label}, `and ${unnamed} more`),
  ];
}

function tallies(column, index) {
  return Object.keys(MARKS).map(mark => {
    const count = rowsMarked(index, mark).length;
    const link = filterLink('a.tally', {result: mark, in: comparing && column.label},
      symbol(mark), count, element('span.word', mark));
    link.title = `${count} ${mark}`;
    return count > 0 && link;
  });
}

function overviewRows(view, column, index) {
  return element('tbody',
    element('tr',
      element('th', {scope: 'rowgroup', rowspan: 2}, columnName(column),
        element('div.tallies', tallies(column, index))),
      element('td.total', scoreLink(view, column)),
      report.areas.map((_, area) => element('td.by-area', scoreLink(view, column, area, true)))),
    element('tr', element('td', {colspan: report.areas.length + 1},
      element('div.failures', failureList(view, column, index)),
      column.cost_in_words && element('div.muted.run-cost', `Cost: ${column.cost_in_words}.`))));
}

function drawOverview(view) {
  fill(byId('overview'), element('table',
    headRow('Profiler, and how much is right', 'All',
      report.areas.map(area => filterLink('a', {area}, area))),
    report.columns.map((column, index) => overviewRows(view, column, index))));
  fill(byId('score-rule'), report.score_rule, ' Choose a score to see where its points went.');
}

function wholeRun({label, whole}) {
  const isNews = whole.checks.some(({standing}) => ['failed', 'fixed', 'new'].includes(standing));
  const due = whole.checks.find(({name}) => name === 'samples-due');
  return whole.checks.length > 0 && element('details.card.whole-run', {open: isNews && 'open'},
    element('summary', badge(whole.mark, whole.known ? 'known fail' : whole.mark),
      element('b', comparing ? `The whole run of ${label}` : 'The whole run'),
      due && element('span.muted', due.message)),
    checkCards(whole));
}

function drawWholeRuns() {
  fill(byId('whole-runs'), report.columns.map(wholeRun));
}

function drawHeading() {
  const runs = report.columns.flatMap(column => column.runs);
  const shared = read => {
    const values = distinct(runs.map(read));
    return values.length === 1 && values[0];
  };
  const heading = report.changes ? `${plural(report.columns.length, 'run')} of ${report.columns[0].name}` :
    comparing ? 'Which profiler gets what wrong?' : report.columns[0].label;
  const kernel = shared(run => run.machine.kernel);
  document.title = comparing ? 'flametest results' : `flametest: ${heading}`;
  fill(byId('heading'), heading);
  fill(byId('subheading'), [
    plural(report.rows.length, 'case'),
    runs.length === 1 && runs[0].shards > 1 && `shard ${runs[0].shard}/${runs[0].shards}`,
    !comparing && shared(run => run.profiler.version),
    kernel && `kernel ${kernel}`,
    shared(run => run.machine.architecture),
    shared(run => run.started?.slice(0, 'YYYY-MM-DD'.length)),
  ].filter(Boolean).join(' · '));
  fill(byId('warnings'), report.warnings.map(
    warning => element('p.banner', element('b', 'Warning: '), warning)));
}

const RUN_FACTS = {
  Version: run => run.profiler.version,
  Shard: run => run.shards > 1 && `${run.shard}/${run.shards}`,
  Kernel: run => run.machine.kernel,
  Architecture: run => run.machine.architecture,
  Processor: run => run.machine.processor,
  Cores: run => run.machine.cores || null,
  Compiler: run => run.machine.compiler,
  Hz: run => run.hz || null,
  Started: run => run.started,
  Seconds: run => run.seconds > 0 && run.seconds.toFixed(1),
  flametest: run => run.flametest_version,
};

function drawFoot() {
  fill(byId('legend'), Object.entries(MARKS).map(([mark, {meaning}]) =>
    element('div', element('dt', badge(mark)), element('dd', meaning))));
  const runs = report.columns.flatMap(column => column.runs.map(run => ({column, run})));
  const facts = Object.entries(RUN_FACTS).filter(([, read]) => runs.some(({run}) => read(run)));
  fill(byId('runs'),
    headRow('Profiler', facts.map(([name]) => name)),
    element('tbody', runs.map(({column, run}) => element('tr',
      element('th', {scope: 'row'}, column.label),
      facts.map(([, read]) => element('td', read(run)))))));
}
