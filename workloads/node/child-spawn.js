// Children are started by spawn, in a session of their own, and through a shell. Each is a fork of
// a node that execs another, whose heap and code have nothing to do with the parent's.
'use strict';

const { spawn } = require('child_process');
const flametest = require('flametest');

function detachedChildLoop(rounds) {
    return flametest.spin(rounds) + 1;
}

function shellsChildLoop(rounds) {
    return flametest.spin(rounds) + 2;
}

function beDetachedChild(workload) {
    workload.phase('detached', detachedChildLoop);
}

function beShellsChild(workload) {
    workload.phase('below-shell', shellsChildLoop);
}

function spawnDetached(program, args) {
    return spawn(process.execPath, [program, ...args], { detached: true });
}

// With a command after it, the shell stays as the parent.
function spawnThroughShell(program, args) {
    return spawn('/bin/sh', ['-c', '"$@"; exit', 'sh', process.execPath, program, ...args]);
}

async function startChildren(workload) {
    workload.gate();
    await flametest.inChild(workload, 'detached', beDetachedChild, spawnDetached);
    await flametest.inChild(workload, 'below-shell', beShellsChild, spawnThroughShell);
}

flametest.run(startChildren, { jobs: [beDetachedChild, beShellsChild] });
