// The program follows its requests with AsyncLocalStorage and async_hooks, which it turns on before
// the gate and off and on after it. Profilers that label samples by request use the same hooks.
'use strict';

const { AsyncLocalStorage, createHook } = require('async_hooks');
const flametest = require('flametest');

const requests = new AsyncLocalStorage();
let promisesSeen = 0;
const hook = createHook({ init: (id, type) => (promisesSeen += type === 'PROMISE') });

function insideRequest(rounds) {
    return flametest.spin(rounds) + 1;
}

async function followRequest(name, rounds) {
    await new Promise(setImmediate);
    insideRequest(rounds);
    await null;
    if (requests.getStore() !== name) flametest.harmed(`request ${name} woke up as ${requests.getStore()}`);
}

async function serveTwoRequests(rounds) {
    const before = promisesSeen;
    await Promise.all(['a', 'b'].map((name) => requests.run(name, followRequest, name, rounds)));
    if (promisesSeen === before) flametest.harmed("the program's hook is no longer called");
}

flametest.run(async (workload) => {
    hook.enable();
    requests.enterWith('none');
    workload.gate();
    await workload.asyncPhase('requests', serveTwoRequests, 0.5);
    hook.disable();
    requests.disable();
    hook.enable();
    await workload.asyncPhase('requests', serveTwoRequests, 0.5);
});
