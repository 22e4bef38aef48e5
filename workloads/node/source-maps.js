// Two bundles have source maps: one that gives each function another name, and one that is damaged.
// A profiler may apply maps or not, but must not mix the functions up, or fail on a bad map.
'use strict';

const fs = require('fs');
const flametest = require('flametest');

const BUNDLE = [
    'function minifiedInner(callee, rounds) { return callee(rounds) + 1; }',
    'function minifiedOuter(callee, rounds) { return minifiedInner(callee, rounds) + 1; }',
    'module.exports = minifiedOuter;',
].join('\n');

// The whole of each of the first two lines has the next name, and lies two lines further on.
const GOOD_MAP = JSON.stringify({
    version: 3,
    file: 'good.js',
    sources: ['original.ts'],
    names: ['originalInner', 'originalOuter'],
    mappings: 'AAEAA;AAEAC',
});
const DAMAGED_MAP = GOOD_MAP.slice(0, GOOD_MAP.length / 2);

function belowGoodMap(rounds) {
    return flametest.spin(rounds) + 1;
}

function belowDamagedMap(rounds) {
    return flametest.spin(rounds) + 2;
}

function loadBundle(workload, name, map) {
    fs.writeFileSync(workload.scratch(`${name}.map`), map);
    fs.writeFileSync(workload.scratch(name), `${BUNDLE}\n//# sourceMappingURL=${name}.map\n`);
    return require(workload.scratch(name));
}

flametest.run((workload) => {
    process.setSourceMapsEnabled(true);
    const good = loadBundle(workload, 'good.js', GOOD_MAP);
    const damaged = loadBundle(workload, 'damaged.js', DAMAGED_MAP);
    flametest.prove(require('module').findSourceMap(workload.scratch('good.js')), 'Node did not take the map');
    function useBothBundles(rounds) {
        return good(belowGoodMap, rounds) + damaged(belowDamagedMap, rounds);
    }
    workload.gate();
    workload.phase('bundles', useBothBundles);
});
