// The program listens for the signals by which profilers start the inspector, write a profile or
// tick: for some from before the gate, and for the rest after it.
// sources: signals.js
'use strict';

const flametest = require('flametest');
const { deliverSignals, arrives } = require('./signals.js');

const EARLY = ['SIGUSR1', 'SIGALRM'];
const LATE = ['SIGUSR2', 'SIGVTALRM'];

let received = 0;

function countSignal() {
    received += 1;
}

function amongListeners(rounds) {
    return flametest.spin(rounds) + 1;
}

flametest.run(async (workload) => {
    EARLY.forEach((signal) => process.on(signal, countSignal));
    workload.gate();
    LATE.forEach((signal) => process.on(signal, countSignal));
    workload.phase('listening', amongListeners, 0.5);
    await deliverSignals();
    workload.fact('foreign_signals', received);
    for (const signal of [...EARLY, ...LATE]) workload.fact('lost_signals', Number(!(await arrives(signal))));
    workload.phase('listening', amongListeners, 0.5);
});
