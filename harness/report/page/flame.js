// A flame graph of folded stacks, with the frames that checks are about marked.

const DEEPEST_DRAWN = 48;
const NARROWEST_SHARE = 0.001;
const NARROWEST_TOWER = 0.01;

// Only "*" and "?" are special. A regular expression could take exponential time.
function globMatches(glob, text) {
  let at = 0, star = -1, resume = 0;
  for (let i = 0; i < text.length;) {
    if (glob[at] === '*') {
      star = at++;
      resume = i;
    } else if (glob[at] === '?' || glob[at] === text[i]) {
      at++;
      i++;
    } else if (star >= 0) {
      at = star + 1;
      i = ++resume;
    } else {
      return false;
    }
  }
  return [...glob.slice(at)].every(character => character === '*');
}

// Unnamed frames go without their addresses, which would split one fault into many slivers.
function withoutAddress(frame) {
  const [unnamed, module] = /^(?:(.+)\+)?0x[0-9a-f]+(?:_\[k\])?$/.exec(frame) ?? [];
  return unnamed ? `(no name)${module ? `@${module}` : ''}` : frame;
}

// Recursion becomes one frame with a count, and a stack that is still too deep loses its middle.
function shortenStack(names) {
  const frames = [];
  for (const name of names) {
    if (frames.at(-1)?.name === name)
      frames.at(-1).times++;
    else
      frames.push({name, times: 1});
  }
  const excess = frames.length - DEEPEST_DRAWN;
  if (excess > 0)
    frames.splice(DEEPEST_DRAWN / 2, excess + 1, {name: '[frames left out]', times: 1});
  return frames;
}

function buildFlameTree(folded) {
  const newNode = (name, label, parent) => ({name, label, parent, count: 0, children: new Map()});
  const root = newNode('', 'all', null);
  for (const line of folded.split('\n')) {
    const space = line.lastIndexOf(' '), count = Number(line.slice(space + 1));
    if (space <= 0 || !(count > 0))
      continue;
    let node = root;
    root.count += count;
    for (const {name, times} of shortenStack(line.slice(0, space).split(';').map(withoutAddress))) {
      const label = times > 1 ? `${name} ×${times}` : name;
      if (!node.children.has(label))
        node.children.set(label, newNode(name, label, node));
      node = node.children.get(label);
      node.count += count;
    }
  }
  return root;
}

// Folded stacks and the stacks of a check decorate the same function in different ways.
const bareName = frame => frame.replace(/(_\[k\]| \(inlined\))$/, '').replace(/(.)@[^@]*$/, '$1');

// Whether this is the frame at which `stack` parts from its pattern, by its caller and its callee.
// A recursive frame is drawn once, so it may be its own neighbour.
function isParting(node, stack) {
  const [caller, name, callee] =
    [-1, 0, 1].map(step => bareName(stack.frames[stack.parts_at + step] ?? ''));
  const callees = [...node.children.values()].map(child => bareName(child.name));
  return stack.parts_at >= 0 && name === bareName(node.name) &&
    [name, bareName(node.parent.name)].includes(caller) && [name, '', ...callees].includes(callee);
}

// Returns a function from a node to its class: 'parts', 'named' or 'other'.
function frameMarker(checks) {
  const globs = checks.flatMap(check => check.functions);
  const stacks = checks.flatMap(check => check.near_stacks);
  return node => {
    if (!node.parent)
      return 'other';
    if (stacks.some(stack => isParting(node, stack)))
      return 'parts';
    return globs.some(glob => globMatches(glob, bareName(node.name))) ? 'named' : 'other';
  };
}

// The frames to draw with `zoomed` at full width: its callers, itself and all that it calls.
function placeFrames(zoomed) {
  const callers = [];
  for (let node = zoomed.parent; node; node = node.parent)
    callers.unshift(node);
  const placed = callers.map((node, depth) => ({node, depth, left: 0, width: 1}));
  const place = (node, depth, left) => {
    const width = node.count / zoomed.count;
    if (width >= NARROWEST_SHARE) {
      placed.push({node, depth, left, width});
      for (const label of [...node.children.keys()].sort())
        left += place(node.children.get(label), depth + 1, left);
    }
    return width;
  };
  place(zoomed, callers.length, 0);
  // One deep stray would otherwise make the graph mostly air. Zooming in shows it.
  const height = placed.reduce(
    (most, {depth, width}) => (width >= NARROWEST_TOWER ? Math.max(most, depth + 1) : most), 0);
  return placed.filter(({depth}) => depth <= height);
}

const FRAME_SIGNS = {parts: '✕ ', named: '● ', other: ''};

function frameButton({node, depth, left, width}, kind, description) {
  const button = element(`button.frame.${kind}`, {title: description, 'aria-label': description},
    FRAME_SIGNS[kind] + node.label);
  button.style.setProperty('--depth', depth);
  button.style.left = `${100 * left}%`;
  button.style.width = `${100 * width}%`;
  return button;
}

function neighbourFrame(placed, key, current) {
  const here = placed.find(frame => frame.button === current);
  const level = placed.filter(frame => frame.depth === here.depth);
  const moves = {
    ArrowLeft: level[level.indexOf(here) - 1],
    ArrowRight: level[level.indexOf(here) + 1],
    ArrowUp: placed.find(frame => frame.node.parent === here.node),
    ArrowDown: placed.find(frame => frame.node === here.node.parent),
  };
  return key in moves && (moves[key] ?? here).button;
}

function flameGraph(root, checks) {
  const kindOf = frameMarker(checks);
  const graph = element('div.flame', {role: 'group', 'aria-label': 'Flame graph'});
  const caption = element('figcaption', 'Callers are below. Choose a frame to zoom in.');
  const draw = zoomed => {
    const placed = placeFrames(zoomed);
    for (const frame of placed) {
      const {node} = frame, percent = (100 * node.count / root.count).toFixed(1);
      const description = `${node.label}: ${formatNumber(node.count)} samples, ${percent}%`;
      frame.button = frameButton(frame, kindOf(node), description);
      frame.button.onfocus = frame.button.onmouseenter = () => fill(caption, description);
      frame.button.onclick = () => draw(node).focus();
    }
    const buttons = placed.map(frame => frame.button);
    graph.style.setProperty('--depth', placed.reduce((most, {depth}) => Math.max(most, depth), 0));
    fill(graph, buttons);
    roveAmong(graph, buttons, (key, current) => neighbourFrame(placed, key, current));
    return placed.find(frame => frame.node === zoomed).button;
  };
  draw(root);
  return [graph, caption];
}

function flameSection(entry) {
  const root = buildFlameTree(entry.folded ?? '');
  if (root.count === 0)
    return null;
  const failed = entry.checks.filter(check => check.result === 'fail');
  const choices = [
    ...failed.length > 0 ? [{name: 'the failed checks', checks: failed}] : [],
    {name: 'all checks', checks: entry.checks},
    ...entry.checks.filter(check => check.functions.length > 0)
      .map(check => ({name: check.name, checks: [check]})),
  ];
  const figure = element('figure');
  const chooser = element('select', choices.map(choice => new Option(choice.name)));
  chooser.onchange = () => fill(figure, flameGraph(root, choices[chooser.selectedIndex].checks));
  chooser.onchange();
  return [
    element('div.flame-key', element('label', 'Mark the frames of ', chooser),
      element('span.frame.named', `${FRAME_SIGNS.named}named by the check`),
      element('span.frame.parts', `${FRAME_SIGNS.parts}where a stack goes wrong`)),
    figure,
  ];
}
