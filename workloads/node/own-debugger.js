// The program uses its inspector as test runners and error reporters do: it counts coverage, and
// works while it is paused. V8 throws compiled code away for that, and runs patched bytecode.
// sources: inspector.js
'use strict';

const flametest = require('flametest');
const { connect } = require('./inspector.js');

let calls = 0;

function whilePaused(rounds) {
    calls += 1;
    return flametest.spin(rounds) + 1;
}

function pausesItself() {
    debugger; // eslint-disable-line no-debugger
}

function countedCalls(post) {
    const functions = post('Profiler.takePreciseCoverage').result.flatMap((script) => script.functions);
    const counted = functions.find(({ functionName }) => functionName === 'whilePaused');
    return counted ? counted.ranges[0].count : 0;
}

flametest.run((workload) => {
    const { session, post } = connect();
    post('Profiler.enable');
    post('Profiler.startPreciseCoverage', { callCount: true });
    workload.gate();
    session.on('Debugger.paused', () => workload.phase('paused', whilePaused));
    post('Debugger.enable');
    pausesItself();
    if (calls === 0) flametest.harmed('a debugger statement did not pause');
    if (countedCalls(post) !== calls) flametest.harmed('the coverage has lost calls');
    session.disconnect();
});
