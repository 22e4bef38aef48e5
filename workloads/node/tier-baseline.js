// Both functions are Sparkplug's code. Its frames look like the interpreter's, but the slot for the
// offset in the bytecode holds something else: the position follows from the address alone.
// sources: tiers.js
'use strict';

const flametest = require('flametest');
const tiers = require('./tiers.js');

function baselineLeaf(rounds) {
    let sum = 0;
    for (let left = rounds * 100; left > 0; left--) sum ^= left;
    return sum;
}

function baselineCaller(rounds) {
    const first = baselineLeaf(rounds); // line=first-call
    return first ^ baselineLeaf(rounds); // line=second-call
}

flametest.run((workload) => {
    const functions = [baselineLeaf, baselineCaller];
    tiers.stopTieringUp();
    tiers.compile('Sparkplug', functions, () => baselineCaller(1));
    workload.gate();
    workload.phase('compiled', baselineCaller);
    tiers.proveTier('Sparkplug', functions);
});
