// Native work runs in libuv's pool while the main thread runs JavaScript. The pool's threads have no
// isolate, so none of their samples has a frame of JavaScript.
// part addon.so:
'use strict';

const flametest = require('flametest');

const TASK_NS = 50e6; // progress is reported between tasks

function loopBesidePool(rounds) {
    return flametest.spin(rounds) + 1;
}

async function timeTask(workload, addon, wantedNs) {
    const start = process.hrtime.bigint();
    const usedNs = await addon.spinInPool(wantedNs);
    workload.addPhase({ name: 'pool', cpu_ns: usedNs, wall_ns: Number(process.hrtime.bigint() - start) });
}

flametest.run(async (workload) => {
    const addon = flametest.loadAddon('addon.so');
    workload.gate();
    const phaseNs = workload.options['cpu-ms'] * 1e6;
    const turns = Math.ceil(phaseNs / TASK_NS);
    for (let turn = 0; turn < turns; turn++) {
        const task = timeTask(workload, addon, phaseNs / turns);
        workload.phase('main', loopBesidePool, 1 / turns);
        await task;
    }
});
