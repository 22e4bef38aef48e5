// The program has its own Error.prepareStackTrace, one before the gate and another after it, and a
// limit of one frame. A profiler that takes stacks from errors gets neither text nor depth.
'use strict';

const flametest = require('flametest');

const firstFormatter = (error, sites) => sites;
const secondFormatter = (error, sites) => [...sites];

function checkOwnTrace(formatter) {
    const sites = new Error().stack;
    if (Error.prepareStackTrace !== formatter) flametest.harmed('Error.prepareStackTrace was replaced');
    if (sites.length !== 1 || sites[0].getFunctionName() !== 'checkOwnTrace') flametest.harmed('a trace has changed');
}

function belowOwnLimit(rounds) {
    return flametest.spin(rounds) + 1;
}

function aboveOwnLimit(rounds) {
    return belowOwnLimit(rounds) + 1;
}

flametest.run((workload) => {
    Object.assign(Error, { prepareStackTrace: firstFormatter, stackTraceLimit: 1 });
    workload.gate();
    workload.phase('tracing', aboveOwnLimit, 0.5);
    checkOwnTrace(firstFormatter);
    Object.defineProperty(Error, 'prepareStackTrace', { value: secondFormatter, writable: false, configurable: false });
    workload.phase('tracing', aboveOwnLimit, 0.5);
    checkOwnTrace(secondFormatter);
});
