// After some ordinary work the program listens for SIGPROF, and sends itself one. V8's profiler, and
// each that is built on it, samples by that signal.
// sources: signals.js
'use strict';

const flametest = require('flametest');
const { deliverSignals, arrives } = require('./signals.js');

function beforeListener(rounds) {
    return flametest.spin(rounds) + 1;
}

function underListener(rounds) {
    return flametest.spin(rounds) + 2;
}

flametest.run(async (workload) => {
    workload.gate();
    workload.phase('ordinary', beforeListener);
    let signals = 0;
    process.on('SIGPROF', () => (signals += 1));
    workload.phase('listening', underListener);
    await deliverSignals();
    workload.fact('foreign_signals', signals);
    workload.fact('own_signals', Number(await arrives('SIGPROF')));
});
