// Workers work briefly and end, one after another and each in another way. Their isolates and
// their code are freed, and the next one gets the same addresses. Then the main thread works.
'use strict';

const { parentPort } = require('worker_threads');
const flametest = require('flametest');

function briefWorkerLoop(rounds) {
    return flametest.spin(rounds) + 1;
}

function loopAfterWorkers(rounds) {
    return flametest.spin(rounds) + 2;
}

function workBriefly(workload) {
    workload.phase('brief', briefWorkerLoop, 1 / ENDINGS.length);
}

function runOutOfWork() {
    setImmediate(() => parentPort.close());
}

function callExit() {
    process.exit(7);
}

function throwUncaught() {
    setImmediate(() => {
        throw new Error('this ends the worker');
    });
}

const ENDINGS = [
    { way: 'ran out of work', job: runOutOfWork, status: 0 },
    { way: 'called process.exit', job: callExit, status: 7 },
    { way: 'threw', job: throwUncaught, status: 1 },
    { way: 'was terminated', job: null, status: 1 },
];

async function churnWorkers(workload) {
    workload.gate();
    for (const { way, job, status } of ENDINGS) {
        const worker = await flametest.startWorker(workload);
        await worker.run(workBriefly);
        const seen = await worker.end(job);
        if (seen !== status) flametest.harmed(`a worker that ${way} ended with ${seen}, not ${status}`);
    }
    workload.phase('afterwards', loopAfterWorkers);
}

flametest.run(churnWorkers, { jobs: [workBriefly, runOutOfWork, callExit, throwUncaught] });
