// JavaScript calls an addon, which works in C and then calls JavaScript. So the stack has two runs of
// JavaScript frames, with native ones between them.
// part addon.so:
'use strict';

const flametest = require('flametest');

const addon = flametest.loadAddon('addon.so');

function calledByAddon(rounds) {
    return flametest.spin(rounds) + 1;
}

function callsAddon(rounds) {
    return addon.spinThenCall(rounds, calledByAddon) + 1;
}

flametest.run((workload) => {
    workload.gate();
    workload.phase('addon', callsAddon);
});
