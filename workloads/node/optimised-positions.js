// TurboFan's code keeps small integers in its frame across a call. So the slot in which an
// interpreted frame has its offset in the bytecode holds one too, and looks like such an offset.
// sources: tiers.js heap.js
/* global BigInt */
'use strict';

const flametest = require('flametest');
const tiers = require('./tiers.js');
const { readOwnStack } = require('./heap.js');

const INTEGER = 23;
const VALUES = [INTEGER, INTEGER, INTEGER, INTEGER, {}]; // with an object among them, they stay tagged
const ARGUMENT_COUNT = 5n; // those of keepIntegers, and its receiver

function firstCallee(rounds) {
    return flametest.spin(rounds) & 1;
}

function secondCallee(rounds) {
    return flametest.spin(rounds) & 2;
}

function keepIntegers(rounds, { 0: a, 1: b, 2: c, 3: d }, first, second) {
    first(rounds, a, b, c, d); // line=integers-first
    second(rounds, a, b, c, d); // line=integers-second
    return 0;
}

function enterOptimised(rounds) {
    return keepIntegers(rounds, VALUES, firstCallee, secondCallee);
}

// On x86-64 that slot is the second below the count of arguments, and an integer is in a word's upper half.
function proveSlotHoldsInteger() {
    const tagged = BigInt(INTEGER) << 32n;
    const isThere = readOwnStack().some((word, i, words) => word === tagged && words[i + 2] === ARGUMENT_COUNT);
    flametest.prove(isThere, 'the slot of the offset holds no integer');
}

flametest.run((workload) => {
    const callWith = (callee) => keepIntegers(1, VALUES, callee, callee);
    // With several callees, the code is not made for one of them.
    tiers.compile('Turbofan', [keepIntegers], () => [firstCallee, secondCallee].forEach(callWith));
    if (process.arch === 'x64') callWith(proveSlotHoldsInteger);
    workload.gate();
    workload.phase('optimised', enterOptimised);
    tiers.proveTier('Turbofan', [keepIntegers]);
});
