// A function is optimised again and again, and each time loses that code while it waits for a callee.
// Its frame then belongs to code that nothing points to, until V8 rebuilds it for the interpreter.
// sources: tiers.js
'use strict';

const flametest = require('flametest');
const tiers = require('./tiers.js');

const CYCLES = 5;
const deoptimise = tiers.intrinsic('DeoptimizeFunction');
const isOptimised = tiers.intrinsic('ActiveTierIsTurbofan');

function whileDoomed(rounds) {
    return flametest.spin(rounds) + 1;
}

function afterRebuild(rounds) {
    return flametest.spin(rounds) + 2;
}

function doomCaller(workload, share) {
    if (share > 0) deoptimise(losesItsCode);
    workload.phase('cycles', whileDoomed, share);
}

function losesItsCode(workload, share) {
    doomCaller(workload, share); // line=doomed
    workload.phase('cycles', afterRebuild, share); // line=rebuilt
}

flametest.run((workload) => {
    workload.gate();
    for (let cycle = 0; cycle < CYCLES; cycle++) {
        tiers.compile('Turbofan', [losesItsCode], () => losesItsCode(workload, 0));
        losesItsCode(workload, 1 / CYCLES / 2);
        flametest.prove(!isOptimised(losesItsCode), 'the function kept its code');
    }
});
