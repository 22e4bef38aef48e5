// The same work is called back by each of the event loop's queues. Each enters JavaScript from
// native code by another path, and the microtasks' has no frame of JavaScript above the callback.
'use strict';

const fs = require('fs');
const flametest = require('flametest');

let roundsDue = 0;

function calledByTimer() {
    return flametest.spin(roundsDue) + 1;
}

function calledByImmediate() {
    return flametest.spin(roundsDue) + 2;
}

function calledByNextTick() {
    return flametest.spin(roundsDue) + 3;
}

function calledByPromise() {
    return flametest.spin(roundsDue) + 4;
}

function calledByPoll() {
    return flametest.spin(roundsDue) + 5;
}

async function useEachQueue(rounds) {
    roundsDue = rounds * 200; // so that each turn of the loop is mostly work
    setTimeout(calledByTimer, 0);
    setImmediate(calledByImmediate);
    process.nextTick(calledByNextTick);
    Promise.resolve().then(calledByPromise);
    await new Promise((resolve) => fs.access('/', () => resolve(calledByPoll())));
    await new Promise((resolve) => setTimeout(resolve, 0));
    await new Promise(setImmediate);
}

flametest.run(async (workload) => {
    workload.gate();
    await workload.asyncPhase('queues', useEachQueue);
});
