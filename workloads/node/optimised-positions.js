// TurboFan's code keeps small integers in every slot of its frame across a call. So the slot in which
// an interpreted frame has its offset in the bytecode holds one too, and looks like such an offset.
// sources: tiers.js
'use strict';

const flametest = require('flametest');
const tiers = require('./tiers.js');

// With an object among them, they stay tagged.
const VALUES = [60, 61, 62, 63, 64, 65, 66, 67, {}];

function firstCallee(rounds) {
    return flametest.spin(rounds) & 1;
}

function secondCallee(rounds) {
    return flametest.spin(rounds) & 2;
}

function keepIntegers(rounds, { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f, 6: g, 7: h }, first, second) {
    first(rounds); // line=first-call
    second(rounds); // line=second-call
    return [a, b, c, d, e, f, g, h];
}

function enterOptimised(rounds) {
    return keepIntegers(rounds, VALUES, firstCallee, secondCallee);
}

flametest.run((workload) => {
    tiers.compile('Turbofan', [keepIntegers], () => enterOptimised(1));
    workload.gate();
    workload.phase('optimised', enterOptimised);
    tiers.proveTier('Turbofan', [keepIntegers]);
});
