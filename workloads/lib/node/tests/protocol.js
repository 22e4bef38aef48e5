// The case of ci/tests/test_protocol.py.
'use strict';

const flametest = require('flametest');

function work(rounds) {
    for (let left = rounds; left > 0; left--) work.sink = left;
}

flametest.run((workload) => {
    const { COURSE: course, REASON: reason } = process.env;
    if (course === 'hasty') workload.phase('work', work);
    workload.gate();
    workload.phase('work', work);
    workload.phase('work', work, 0.5);
    workload.fact('sum', 2);
    workload.fact('sum', 3);
    if (course === 'skip') flametest.skip(reason);
    if (course === 'harmed') flametest.harmed(reason);
    flametest.prove(course !== 'broken', reason);
});
