// The program recurses until V8 throws, catches that, and works a few frames short of the limit.
// Samples arrive while nearly a megabyte of stack is in use.
'use strict';

const flametest = require('flametest');

const BALLAST = new Array(500).fill(0); // arguments, which make each frame 4 KB
const SPARE_FRAMES = 20; // V8 wants 40 KiB to compile a function

let framesToSpare = 0;

function loopAtLimit(rounds) {
    return flametest.spin(rounds) + 1;
}

function recurseToLimit(workload) {
    try {
        recurseToLimit(workload, ...BALLAST);
    } catch (error) {
        if (framesToSpare > 0 || !(error instanceof RangeError)) throw error;
        framesToSpare = SPARE_FRAMES;
    }
    if (--framesToSpare === 0) workload.phase('at-limit', loopAtLimit);
}

flametest.run((workload) => {
    workload.gate();
    recurseToLimit(workload);
    flametest.prove(framesToSpare < 0, 'the stack was too small to work in');
});
