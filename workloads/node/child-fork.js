// Children are started by child_process.fork and by cluster, which hand node's own options on and
// keep a channel open. One renames itself, which overwrites its command line.
'use strict';

const { fork } = require('child_process');
const cluster = require('cluster');
const flametest = require('flametest');

function forkedChildLoop(rounds) {
    return flametest.spin(rounds) + 1;
}

function clusterMemberLoop(rounds) {
    return flametest.spin(rounds) + 2;
}

function beForkedChild(workload) {
    flametest.prove(process.connected, 'the child has no channel to its parent');
    workload.phase('forked', forkedChildLoop);
}

function beClusterMember(workload) {
    flametest.prove(cluster.isWorker, 'the child is not in the cluster');
    process.title = 'server: member 1';
    workload.phase('member', clusterMemberLoop);
}

function forkQuietly(program, args) {
    return fork(program, args, { silent: true });
}

function joinCluster(program, args) {
    cluster.setupPrimary({ exec: program, args, silent: true });
    return cluster.fork().process;
}

async function startChildren(workload) {
    workload.gate();
    await flametest.inChild(workload, 'forked', beForkedChild, forkQuietly);
    await flametest.inChild(workload, 'member', beClusterMember, joinCluster);
}

flametest.run(startChildren, { jobs: [beForkedChild, beClusterMember] });
