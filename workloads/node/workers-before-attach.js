// Two workers exist before the profiler attaches, and then work at once. Each has an isolate, a heap
// and a range of code of its own, so nothing that is known of the main thread's holds for them.
'use strict';

const flametest = require('flametest');

function firstWorkerLoop(rounds) {
    return flametest.spin(rounds) + 1;
}

function secondWorkerLoop(rounds) {
    return flametest.spin(rounds) + 2;
}

function beFirstWorker(workload) {
    workload.phase('first', firstWorkerLoop);
}

function beSecondWorker(workload) {
    workload.phase('second', secondWorkerLoop);
}

async function startThenAttach(workload) {
    const first = await flametest.startWorker(workload);
    const second = await flametest.startWorker(workload);
    workload.gate();
    await Promise.all([first.run(beFirstWorker), second.run(beSecondWorker)]);
}

flametest.run(startThenAttach, { jobs: [beFirstWorker, beSecondWorker] });
