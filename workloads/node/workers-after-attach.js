// A worker starts after the profiler has, and starts another. Their code lies in memory that was
// not mapped when the profiler first looked.
'use strict';

const flametest = require('flametest');

function lateWorkerLoop(rounds) {
    return flametest.spin(rounds) + 1;
}

function nestedWorkerLoop(rounds) {
    return flametest.spin(rounds) + 2;
}

function beNestedWorker(workload) {
    workload.phase('nested', nestedWorkerLoop);
}

async function beLateWorker(workload) {
    workload.phase('late', lateWorkerLoop);
    const nested = await flametest.startWorker(workload);
    await nested.run(beNestedWorker);
}

async function attachThenStart(workload) {
    workload.gate();
    const late = await flametest.startWorker(workload);
    await late.run(beLateWorker);
}

flametest.run(attachThenStart, { jobs: [beLateWorker, beNestedWorker] });
