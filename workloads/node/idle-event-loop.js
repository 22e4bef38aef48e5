// Timers wake the event loop for short bursts of work, and it sleeps for as long between them.
'use strict';

const flametest = require('flametest');

const BURSTS = 5;
const SLEEP_MS = 50;

function burstOfWork(rounds) {
    return flametest.spin(rounds) + 1;
}

flametest.run(async (workload) => {
    workload.gate();
    for (let burst = 0; burst < BURSTS; burst++) {
        await new Promise((resolve) => setTimeout(resolve, SLEEP_MS));
        workload.phase('bursts', burstOfWork, 1 / BURSTS);
    }
});
