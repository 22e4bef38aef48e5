// A worker is given an environment, limits and streams of its own, as in a pool of workers. Node
// then reads its options anew for that thread.
'use strict';

const flametest = require('flametest');

function configuredWorkerLoop(rounds) {
    return flametest.spin(rounds) + 1;
}

function beConfiguredWorker(workload) {
    flametest.prove(process.env.POOL_MEMBER === '1', "the worker has its parent's environment");
    workload.phase('configured', configuredWorkerLoop);
}

async function startConfigured(workload) {
    workload.gate();
    const worker = await flametest.startWorker(workload, {
        env: { POOL_MEMBER: '1' },
        resourceLimits: { maxOldGenerationSizeMb: 256, codeRangeSizeMb: 32, stackSizeMb: 1 },
        stdin: true,
    });
    await worker.run(beConfiguredWorker);
}

flametest.run(startConfigured, { jobs: [beConfiguredWorker] });
