// A recursive function is optimised, with two nested calls inlined into it. Its frames then have
// their lines only in the compiler's table of positions.
'use strict';

const v8 = require('v8');
const flametest = require('flametest');

const DEPTH = 3;

v8.setFlagsFromString('--allow-natives-syntax');
const intrinsic = (name) => new Function('f', `return %${name}(f)`);

function spinBelowInlined(rounds) {
    let sum = 0;
    for (let i = rounds * 100; i > 0; i--) sum = (sum + i) | 0;
    return sum;
}

function innerInlined(rounds) {
    return spinBelowInlined(rounds) & 1; // line=node-inner
}

function outerInlined(rounds) {
    return innerInlined(rounds) + 1; // line=node-outer
}

function descend(depth, rounds) {
    if (depth > 0) {
        return descend(depth - 1, rounds) + 1; // line=node-recursion
    }
    return outerInlined(rounds) + 1; // line=node-bottom
}

// Older versions of V8 have only a word of flags to say so.
function isOptimised(candidate) {
    const OPTIMISED_FLAG = 16;
    return parseInt(process.versions.node, 10) >= 20
        ? intrinsic('ActiveTierIsTurbofan')(candidate)
        : intrinsic('GetOptimizationStatus')(candidate) & OPTIMISED_FLAG;
}

function optimise() {
    intrinsic('NeverOptimizeFunction')(spinBelowInlined);
    [descend, outerInlined, innerInlined].forEach(intrinsic('PrepareFunctionForOptimization'));
    for (let i = 0; i < 10; i++) descend(DEPTH, 1);
    intrinsic('OptimizeFunctionOnNextCall')(descend);
    descend(DEPTH, 1);
}

flametest.run(
    (workload) => {
        optimise();
        workload.gate();
        workload.phase('optimised', (rounds) => descend(DEPTH, rounds));
        flametest.prove(isOptimised(descend), 'the function did not stay optimised');
    },
    { inlining: true },
);
