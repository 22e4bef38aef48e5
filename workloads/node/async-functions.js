// Two async functions take turns, and work before and after an await. A resumed function is called
// by the queue of microtasks: its own caller is gone, and the other function is not on the stack.
'use strict';

const flametest = require('flametest');

function stepBeforeAwait(rounds) {
    return flametest.spin(rounds) + 1;
}

function stepAfterAwait(rounds) {
    return flametest.spin(rounds) + 2;
}

function stepAfterRejection(rounds) {
    return flametest.spin(rounds) + 3;
}

async function fetchRecord(rounds) {
    stepBeforeAwait(rounds); // line=before-await
    await null;
    stepAfterAwait(rounds); // line=after-await
}

async function recoverRecord(rounds) {
    try {
        await Promise.reject(rounds);
    } catch (given) {
        stepAfterRejection(given);
    }
}

function serveRequest(rounds) {
    return Promise.all([fetchRecord(rounds), recoverRecord(rounds)]);
}

flametest.run(async (workload) => {
    workload.gate();
    await workload.asyncPhase('requests', serveRequest);
});
