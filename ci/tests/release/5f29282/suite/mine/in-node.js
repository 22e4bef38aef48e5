'use strict';

const flametest = require('flametest');

function stir(rounds) {
    let sum = 0;
    for (let i = rounds * 1000; i > 0; i--) sum = (sum + i) | 0;
    return sum;
}

flametest.run((workload) => {
    workload.gate();
    flametest.prove(workload.scratch('file'), 'there is no scratch folder');
    workload.fact('answer', 42);
    workload.progress();
    workload.phase('work', stir, 1);
}, { inlining: false });
