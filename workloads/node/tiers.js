// Control of V8's compilers, for the cases about them.
'use strict';

const v8 = require('v8');
const flametest = require('flametest');

v8.setFlagsFromString('--allow-natives-syntax');

// One of V8's test functions, such as %DeoptimizeFunction, as a function of one argument.
function intrinsic(name) {
    return new Function('f', `return %${name}(f)`);
}

const prepare = intrinsic('PrepareFunctionForOptimization');
const ORDERS = {
    Sparkplug: intrinsic('CompileBaseline'),
    Maglev: intrinsic('OptimizeMaglevOnNextCall'),
    Turbofan: intrinsic('OptimizeFunctionOnNextCall'),
};

// Compiles functions at once. `exercise` must call them all, on the paths that they will take.
function compile(tier, functions, exercise) {
    functions.forEach((each) => prepare(each));
    for (let i = 0; i < 3; i++) exercise();
    functions.forEach((each) => ORDERS[tier](each));
    exercise();
    proveTier(tier, functions);
}

function proveTier(tier, functions) {
    const isInTier = intrinsic(`ActiveTierIs${tier}`);
    functions.forEach((each) => flametest.prove(isInTier(each), `${each.name} is not code of ${tier}`));
}

// From here on, nothing is optimised.
function stopTieringUp() {
    for (const flag of ['no-use-osr', 'max-optimized-bytecode-size=0', 'no-maglev']) v8.setFlagsFromString(`--${flag}`);
}

// Returns a test of whether a function's frame on the stack is TurboFan's. The bits that say so vary
// with V8's version, so they are found by trial.
function makeFrameTest() {
    const statusOf = intrinsic('GetOptimizationStatus');
    const probe = () => statusOf(probe);
    compile('Turbofan', [probe], probe);
    const bits = probe() & ~statusOf(probe);
    return (candidate) => (statusOf(candidate) & bits) === bits;
}

module.exports = { intrinsic, compile, proveTier, stopTieringUp, makeFrameTest };
