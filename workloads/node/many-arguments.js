// A function is called with 5,000 arguments, which lie on the stack between it and its caller. The
// next frame pointer is then 40 KB away.
'use strict';

const flametest = require('flametest');

const ARGUMENTS = new Array(5000).fill(1);

function takesMany(rounds) {
    return flametest.spin(rounds) + 1;
}

function passesMany(rounds) {
    return takesMany(rounds, ...ARGUMENTS) + 1;
}

function aboveLargeFrame(rounds) {
    return passesMany(rounds) + 1;
}

flametest.run((workload) => {
    workload.gate();
    workload.phase('spread', aboveLargeFrame);
});
