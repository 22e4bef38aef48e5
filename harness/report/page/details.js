// The panel that a cell opens.

const section = (heading, content) =>
  content && element('section', element('h3', heading), content);

function sourceList(sources) {
  return sources.length > 0 && element('ul.sources', sources.map(source => element('li',
    /^https?:\/\/\S+$/i.test(source) ?
      element('a', {href: source, rel: 'noopener noreferrer', target: '_blank'}, source) : source)));
}

function counterTable(counters) {
  const meanings = new Map(Object.entries(report.counter_meanings));
  const rows = Object.entries(counters).map(([name, value]) => element(value ? 'tr' : 'tr.zero',
    element('th', {scope: 'row'}, element('code', name)),
    element('td.number', value !== null && formatNumber(value)),
    element('td', meanings.get(name))));
  return rows.length > 0 &&
    element('table.plain.counters', headRow('Counter', 'Value', 'Meaning'), element('tbody', rows));
}

function commandBox(command) {
  const text = element('pre', command), button = element('button', 'Copy');
  button.onclick = async () => {
    getSelection().selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(command);
      fill(button, 'Copied');
    } catch {
      // The clipboard is closed to a page served without TLS.
      fill(button, 'Selected');
    }
  };
  return element('div.command', text, button);
}

function switchLink(href, isCurrent, mark, text) {
  return element('a', {href, 'aria-current': isCurrent && 'true', 'aria-label': `${text}: ${mark}`},
    symbol(mark), text);
}

function switches(view, row, index, entry) {
  const {entries} = row.cells[index];
  return [
    comparing && element('nav', {'aria-label': 'This case in each column'},
      report.columns.map((column, i) => row.cells[i] &&
        switchLink(linkToCell(view, row, column), i === index, markOf(row.cells[i]), column.label))),
    entries.length > 1 && element('nav', {'aria-label': 'Repetitions'},
      element('span.muted', 'Repetition'),
      entries.map((other, i) => switchLink(
        linkToCell(view, row, report.columns[index], i + 1), other === entry, other.mark, i + 1))),
  ];
}

function verdictLine(column, entry) {
  return element('p.verdict', badge(entry.mark, entry.known ? 'known fail' : entry.mark), [
    column.label,
    entry.runtime_version && `${entry.runtime || 'runtime'} ${entry.runtime_version}`,
    entry.mode && `${entry.mode} mode`,
    entry.samples > 0 && `${formatNumber(entry.samples)} samples`,
    entry.rounds > 1 && plural(entry.rounds, 'round'),
    `${entry.seconds.toFixed(1)} s`,
    entry.score.possible > 0 && `earns ${points(entry.score.earned)} of its point`,
  ].filter(Boolean).join(' · '));
}

function entrySections(entry) {
  const wentWrong = entry.mark === 'fail' || entry.mark === 'warning';
  return [
    entry.message && element('p.banner', entry.message),
    entry.named_by_harness && element('p.muted', 'flametest named the frames from their ' +
      'addresses, so the profiler’s own naming was not judged.'),
    section('Checks', checkCards(entry)),
    section('Cost', entry.cost_in_words && element('p', `${entry.cost_in_words}.`)),
    section('Log', entry.log && element('pre', entry.log)),
    section('Commonest stacks', flameSection(entry)),
    section(wentWrong ? 'Usual cause' : 'What goes wrong in other profilers',
      entry.cause && element('p', entry.cause)),
    section('Public reports', sourceList(entry.sources)),
    section('Repeat it', entry.command && [commandBox(entry.command), entry.folder &&
      element('p.muted', 'Its profile and logs are in ', element('code', entry.folder),
        ' under the run’s folder.')]),
    section('Counters', counterTable(entry.counters)),
  ];
}

function casePanel(view) {
  const row = report.rows.find(({id}) => id === view.case);
  const index = view.column ? columnIndex(view.column) : row.cells.findIndex(Boolean);
  const cell = row.cells[index], entry = cell.entries[view.repetition - 1] ?? worstOf(cell);
  return {
    heading: row.id,
    subheading: row.title,
    content: [switches(view, row, index, entry), verdictLine(report.columns[index], entry),
      entrySections(entry)],
  };
}

function drawDetails(view) {
  const dialog = byId('details');
  if (!(view.case || view.score) || whatIsMissing(view)) {
    dialog.close();
    return;
  }
  const panel = view.case ? casePanel(view) : scorePanel(view, Math.max(columnIndex(view.column), 0));
  const heading = element('h2', {id: 'details-heading', tabindex: -1}, panel.heading);
  const close = element('button', {id: 'close'}, 'Close');
  close.onclick = () => dialog.close();
  fill(dialog, element('article',
    element('header', element('div', heading, element('p', panel.subheading)), close),
    panel.content));
  if (!dialog.open)
    dialog.showModal();
  heading.focus();
  dialog.scrollTop = 0;
}
