// A score, and the panel that says where its points went.

// The bar is as long as what was earned of all that was possible, so a short run gets a short bar.
function scoreMeter(score, href, isBrief) {
  if (score.claims === null)
    return element('span.score.none', {title: 'no case has a verdict'}, 'n/a');
  const grade = score.right === null || score.missing > 0 ? 'partial' :
    score.right >= 90 ? 'good' : score.right >= 60 ? 'fair' : 'poor';
  const meter = element(`a.score.${grade}`, {href},
    element('b', score.right === null ? '–' : `${score.right}%`), ' ',
    element('small', `${isBrief ? 'of' : 'claims'} ${score.claims}%`),
    score.missing > 0 && [' ', element('small', `${score.missing} not run`)]);
  meter.style.setProperty('--share', `${100 * score.earned / score.possible}%`);
  return meter;
}

function scoreLink(view, column, areaIndex, isBrief) {
  const isAll = areaIndex === undefined;
  return scoreMeter(isAll ? column.score : column.area_scores[areaIndex], linkTo(
    {...filtersOf(view), score: isAll ? ALL_AREAS : report.areas[areaIndex], column: column.label}),
  isBrief);
}

const points = number => number.toLocaleString('en', {maximumFractionDigits: 2});

function lossTable(view, rows, index, lostBy, costs) {
  const lossOf = cell => (cell ? lostBy(cell.score) : lostBy({earned: 0, claimed: 0, possible: 1}));
  const losers = rows.filter(row => lossOf(row.cells[index]) > 1e-9);
  const why = cell => {
    const checks = cell.entries.flatMap(entry => entry.checks.filter(costs));
    const byName = new Map(checks.map(check => [check.name, check]));
    return byName.size === 0 ? worstOf(cell).reason : [...byName.values()].map(
      check => element('div', element('code', check.name), ': ', check.message ?? check.result));
  };
  return losers.length > 0 && element('table.plain.losses', headRow('Case', 'Points', 'Why'),
    element('tbody', losers.map(row => {
      const cell = row.cells[index];
      return element('tr',
        element('th', {scope: 'row'}, cell ?
          element('a', {href: linkToCell(view, row, report.columns[index])}, row.id) : row.id),
        element('td', points(lossOf(cell))), element('td', cell ? why(cell) : 'not run'));
    })));
}

function scorePanel(view, index) {
  const column = report.columns[index], isAll = view.score === ALL_AREAS;
  const score = isAll ? column.score : column.area_scores[report.areas.indexOf(view.score)];
  const rows = report.rows.filter(row => isAll || row.area === view.score);
  const [earned, claimed, possible] = [score.earned, score.claimed, score.possible].map(points);
  return {
    heading: `${column.label}: ${isAll ? 'all cases' : view.score}`,
    content: [
      element('p.sums',
        score.right !== null && `Right: ${earned} earned ÷ ${claimed} claimed = ${score.right}%. `,
        score.claims !== null && `Claims: ${claimed} ÷ ${possible} = ${score.claims}%.`),
      element('p.muted', report.score_rule),
      section('Claimed, and not earned', lossTable(view, rows, index,
        own => own.claimed - own.earned, check => check.result === 'fail')),
      section('Not claimed', lossTable(view, rows, index, own => own.possible - own.claimed,
        check => check.left_out && check.result === 'unsupported')),
    ],
  };
}
