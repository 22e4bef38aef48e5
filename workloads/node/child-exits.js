// Children of spawnSync work briefly and exit at once, so their heaps are gone before a profiler
// outside them may have read its names there.
'use strict';

const flametest = require('flametest');

const CHILDREN = 2;

function loopAndVanish(rounds) {
    return flametest.spin(rounds) + 1;
}

function liveBriefly(workload) {
    workload.phase('children', loopAndVanish, 1 / CHILDREN);
}

function startChildren(workload) {
    workload.gate();
    for (let child = 0; child < CHILDREN; child++) flametest.inBriefChild(workload, 'child', liveBriefly);
}

flametest.run(startChildren, { jobs: [liveBriefly] });
