// A child replaces itself with a new node. The pid and the executable stay, the heap and the code
// do not, and a perf map is written anew under the same name.
// since: 22
'use strict';

const { spawn } = require('child_process');
const flametest = require('flametest');

function loopBeforeExec(rounds) {
    return flametest.spin(rounds) + 1;
}

function loopAfterExec(rounds) {
    return flametest.spin(rounds) + 2;
}

function beFirstImage(workload) {
    workload.phase('before', loopBeforeExec);
    flametest.exec(workload, beSecondImage);
}

function beSecondImage(workload) {
    workload.phase('after', loopAfterExec);
}

function spawnNode(program, args) {
    return spawn(process.execPath, [program, ...args]);
}

async function startChild(workload) {
    if (!process.execve) flametest.skip('process.execve came with Node 22.15');
    workload.gate();
    await flametest.inChild(workload, 'child', beFirstImage, spawnNode);
}

flametest.run(startChild, { jobs: [beFirstImage, beSecondImage] });
