// Both functions are Sparkplug's code. Its frames look like the interpreter's, but the slot for the
// offset in the bytecode holds something else: the position follows from the address alone.
// sources: tiers.js
'use strict';

const flametest = require('flametest');
const tiers = require('./tiers.js');

function baselineCallee(rounds) {
    return flametest.spin(rounds) + 1;
}

function baselineCaller(rounds) {
    const first = baselineCallee(rounds); // line=baseline-first
    return first ^ baselineCallee(rounds); // line=baseline-second
}

flametest.run((workload) => {
    const functions = [baselineCallee, baselineCaller];
    tiers.compile('Turbofan', [flametest.spin], () => flametest.spin(1));
    tiers.stopTieringUp();
    tiers.compile('Sparkplug', functions, () => baselineCaller(1));
    workload.gate();
    workload.phase('compiled', baselineCaller);
    tiers.proveTier('Sparkplug', functions);
});
