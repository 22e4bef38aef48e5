// A function calls itself 500 times, which is more than most walks allow, V8's own among them.
'use strict';

const flametest = require('flametest');

const DEPTH = 500;

function loopAtBottom(rounds) {
    return flametest.spin(rounds) + 1;
}

function descendFurther(depth, rounds) {
    return (depth > 0 ? descendFurther(depth - 1, rounds) : loopAtBottom(rounds)) + 1;
}

function startDescent(rounds) {
    return descendFurther(DEPTH, rounds) + 1;
}

flametest.run((workload) => {
    workload.gate();
    workload.phase('deep', startDescent);
});
