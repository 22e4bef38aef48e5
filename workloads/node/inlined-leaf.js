// The hot loop is in another file, and TurboFan has inlined it. It has no frame, and only the
// position of the running instruction says that the time is its own.
// sources: tiers.js inlined-callee.js
'use strict';

const flametest = require('flametest');
const tiers = require('./tiers.js');
const { inlinedLoop } = require('./inlined-callee.js');

function holdsTheLoop(rounds) {
    return inlinedLoop(rounds) & 1; // line=call-of-inlined-leaf
}

function callsTheHolder(rounds) {
    return holdsTheLoop(rounds) + 1;
}

function runInlined(workload) {
    tiers.intrinsic('NeverOptimizeFunction')(callsTheHolder);
    tiers.intrinsic('PrepareFunctionForOptimization')(inlinedLoop);
    tiers.compile('Turbofan', [holdsTheLoop], () => holdsTheLoop(1));
    workload.gate();
    workload.phase('inlined', callsTheHolder);
    tiers.proveTier('Turbofan', [holdsTheLoop]);
}

flametest.run(runInlined, { inlining: true });
