// What changed between the last two columns, when all are runs of one profiler.

function changeItem(view, change) {
  const row = report.rows.find(({id}) => id === change.case);
  const subject = row ?
    element('a', {href: linkToCell(view, row, report.columns.at(-1))}, change.subject) :
    element('b', change.subject);
  return element('li', subject, change.items && ` (${change.items})`,
    change.detail && element('span.muted', `: ${change.detail}`));
}

function drawChanges(view) {
  if (!report.changes)
    return;
  const [older, newer] = report.columns.slice(-2);
  const groups = distinct(report.changes.map(change => change.heading)).map(heading => {
    const own = report.changes.filter(change => change.heading === heading);
    return [element(own[0].is_regression ? 'h3.fail' : 'h3', heading),
      element('ul', own.map(change => changeItem(view, change)))];
  });
  fill(byId('changes'), element('h2', `What changed from ${older.label} to ${newer.label}`),
    groups.length > 0 ? groups :
      element('p', 'No check ended otherwise, and no cost moved beyond its noise.')).hidden = false;
}
