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
        flametest.prove(intrinsic('ActiveTierIsTurbofan')(descend), 'the function did not stay optimised');
    },
    { inlining: true },
);
