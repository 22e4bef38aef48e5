// The program changes its folder, and ends by process.exit while a timer is pending. The event loop
// never runs dry, 'beforeExit' never comes, and nothing asynchronous gets to finish.
'use strict';

const flametest = require('flametest');

function loopBeforeExit(rounds) {
    return flametest.spin(rounds) + 1;
}

function workThenExit(workload) {
    workload.gate();
    workload.phase('work', loopBeforeExit);
    setInterval(() => {}, 1000);
    process.chdir('/proc'); // where no file can be made
}

flametest.run(workThenExit, { atEnd: () => process.exit() });
