// The checks of one case: what was expected, beside what was seen.

const STANDING_ORDER =
  ['failed', 'lost', 'fixed', 'no-verdict', 'new', 'known', 'warning', 'not-judged', 'passed'];

function checkMark(check) {
  return check.result === 'fail' && check.level === 'should' ? 'warning' : check.result;
}

function nearStack(stack) {
  const frames = stack.frames.map((frame, index) =>
    element('li', element(index === stack.parts_at ? 'mark' : 'span', frame)));
  return element('div.stack',
    element('span.count', `${formatNumber(stack.count)} ×`),
    element('div', element('ol', frames), stack.note && element('p', stack.note)));
}

// One side of the comparison. The bars share a scale, and are drawn only if both sides have one.
function side(heading, number, text, check) {
  const largest = Math.max(check.expected, check.observed);
  const bar = check.expected !== null && check.observed !== null && largest > 0 &&
    element('div.bar');
  if (bar)
    bar.style.setProperty('--share', `${100 * number / largest}%`);
  return element('div', element('h4', heading, number !== null && element('b', formatNumber(number))),
    bar, element('p', text));
}

function baselineNote(check) {
  if (check.lost)
    return element('p.listed', element('b', 'The baseline says that it passes.'));
  if (check.new)
    return element('p.listed', element('b', 'New: '), 'it counts once the baseline is updated.');
  if (!check.known) {
    return check.known_reason &&
      element('p.listed', element('b', 'Further off than the baseline allows for: '), check.known_reason);
  }
  const lead = check.standing === 'fixed' ? 'Passed, so remove it from the baseline. It says: ' :
    `The baseline lists it${check.flaky ? ' as flaky' : ''}: `;
  return element('p.listed', element('b', lead), check.known_reason);
}

function checkCard(check) {
  const mark = checkMark(check);
  const opened = !['passed', 'not-judged'].includes(check.standing);
  return element(`details.check.${mark}`, {open: opened && 'open'},
    element('summary', badge(mark), element('code', check.name),
      element('small', check.new ? `${check.level}, new` : check.level),
      element('span.gist', check.message)),
    element('div.sides',
      side('Expected', check.expected, check.rule, check),
      side('Seen', check.observed, check.message, check)),
    check.near_stacks.length > 0 &&
      [element('h4', 'Stacks in question, from caller to callee'), check.near_stacks.map(nearStack)],
    check.cause && [element('h4', 'Usual cause'), element('p', check.cause)],
    baselineNote(check));
}

function checkCards(entry) {
  const rank = check => STANDING_ORDER.indexOf(check.standing);
  // A case that was given up hands its reason to each check; once is enough.
  const repeatsTheCase = check =>
    ['broken', 'inconclusive'].includes(check.result) && entry.message &&
    check.message === entry.message;
  const checks = entry.checks.filter(check => !repeatsTheCase(check));
  return checks.length > 0 && checks.sort((a, b) => rank(a) - rank(b)).map(checkCard);
}
