// Between spells of work the collector compacts the whole heap. That moves the functions, their
// names and their bytecode, and their machine code too unless a profiler's flag has pinned it.
// sources: tiers.js collector.js heap.js
'use strict';

const flametest = require('flametest');
const tiers = require('./tiers.js');
const { exposeCollector } = require('./collector.js');
const heap = require('./heap.js');

const SPELLS = 4;

function movedInterpreted(rounds) {
    return flametest.spin(rounds) + 1;
}

function movedBaseline(rounds) {
    return movedInterpreted(rounds) + 1;
}

function movedOptimised(rounds) {
    return movedBaseline(rounds) + 1;
}

flametest.run(async (workload) => {
    const collect = exposeCollector('--compact-on-every-full-gc');
    tiers.compile('Sparkplug', [movedBaseline], () => movedBaseline(1));
    tiers.compile('Turbofan', [movedOptimised], () => movedOptimised(1));
    workload.gate();
    const places = new Map([movedOptimised, movedBaseline, movedInterpreted].map((each) => [each, new Set()]));
    for (let spell = 0; spell < SPELLS; spell++) {
        workload.phase('moved', movedOptimised, 1 / SPELLS);
        for (const [each, seen] of places) seen.add(heap.describe(each).shared);
        await collect({ type: 'major', execution: 'async' }); // code stays put while a stack is in use
    }
    for (const [each, seen] of places) flametest.prove(seen.size > 1, `${each.name} was never moved`);
});
