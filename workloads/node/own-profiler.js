// The program profiles itself through the inspector: once from before the gate, and then again and
// again. V8 takes SIGPROF for that, and gives it back when the last profile ends.
// sources: inspector.js
'use strict';

const flametest = require('flametest');
const { connect } = require('./inspector.js');

const PROFILES = 4;

function underOwnProfiler(rounds) {
    return flametest.spin(rounds) + 1;
}

function afterOwnProfiler(rounds) {
    return flametest.spin(rounds) + 2;
}

flametest.run((workload) => {
    const { session, post } = connect();
    post('Profiler.enable');
    post('Profiler.start');
    workload.gate();
    for (let number = 0; number < PROFILES; number++) {
        if (number > 0) post('Profiler.start');
        workload.phase('under', underOwnProfiler, 1 / PROFILES);
        const { nodes } = post('Profiler.stop').profile;
        workload.fact('own_profiles', Number(nodes.some((node) => node.callFrame.functionName === 'underOwnProfiler')));
    }
    session.disconnect();
    workload.phase('after', afterOwnProfiler);
});
