// Two thousand functions each get a sliver of the time, so nearly every sample has a new stack.
'use strict';

const vm = require('vm');
const flametest = require('flametest');

const FUNCTIONS = 2000;
const ROUNDS_A_CALL = 100;

function generateHandlers() {
    const sourceOf = (_, n) => `function handler${n}(size) { return spin(size) + 1; }`;
    const sources = Array.from({ length: FUNCTIONS }, sourceOf);
    return vm.runInThisContext(`(spin) => [${sources.join(',\n')}]`, { filename: 'handlers.js' })(flametest.spin);
}

const handlers = generateHandlers();
let next = 0;

function dispatchRequests(rounds) {
    for (let left = rounds; left > 0; left--) handlers[next++ % FUNCTIONS](ROUNDS_A_CALL);
}

flametest.run((workload) => {
    handlers.forEach((handler) => handler(0)); // compiles them
    workload.gate();
    workload.phase('dispatching', dispatchRequests);
});
