// Much of the time is the collector's, which runs in C++ below the function that allocates. It moves
// objects while samples are taken, so the heap cannot be trusted then.
'use strict';

const v8 = require('v8');
const flametest = require('flametest');

const survivors = new Array(20000).fill(null);
let next = 0;

function allocateRecords(rounds) {
    for (let left = rounds * 20; left > 0; left--) survivors[next++ % survivors.length] = { left, cells: [left, next] };
}

function aboveAllocation(rounds) {
    allocateRecords(rounds);
}

flametest.run((workload) => {
    // The phase counts only this thread's time.
    for (const flag of ['parallel-scavenge', 'concurrent-marking', 'parallel-marking', 'parallel-compaction']) {
        v8.setFlagsFromString(`--no-${flag}`);
    }
    workload.gate();
    workload.phase('allocating', aboveAllocation);
});
