// Errors are made, thrown through a finally and caught, without pause. Most of the time is in C++,
// where V8 walks the stack itself and then jumps to a handler several frames up.
'use strict';

const flametest = require('flametest');

let cleanups = 0;

function throwError(number) {
    throw new RangeError(number);
}

function passThrough(number) {
    try {
        throwError(number);
    } finally {
        cleanups += 1;
    }
}

function catchErrors(rounds) {
    let caught = 0;
    cleanups = 0;
    for (let left = rounds; left > 0; left--) {
        try {
            passThrough(left);
        } catch (error) {
            caught += error instanceof RangeError;
        }
    }
    if (caught !== rounds || cleanups !== rounds) flametest.harmed('an exception went astray');
}

function aboveHandler(rounds) {
    catchErrors(rounds);
}

flametest.run((workload) => {
    workload.gate();
    workload.phase('throwing', aboveHandler);
});
