// A loop is compiled while it runs, and its frame is taken over. The function is called only once,
// so the code that runs is never the one that the function's object points to.
// sources: tiers.js
'use strict';

const v8 = require('v8');
const flametest = require('flametest');
const tiers = require('./tiers.js');

const LESSONS = 3; // turns without work, in which V8 learns what the loop does
const SHARES = [...new Array(LESSONS).fill(0), 0.25, 0.25, 0.25, 0.25];
const replaceCaller = tiers.intrinsic('OptimizeOsr'); // it takes the number of frames to go up
const runsOptimised = tiers.makeFrameTest();

function belowReplaced(rounds) {
    return flametest.spin(rounds) + 1;
}

function doTurn(workload, turn) {
    if (turn === LESSONS - 1) replaceCaller(2);
    workload.phase('loop', belowReplaced, SHARES[turn]);
    flametest.prove(turn < LESSONS || runsOptimised(replacedLoop), 'the frame was not replaced');
}

function replacedLoop(workload) {
    for (let turn = 0; turn < SHARES.length; turn++) {
        doTurn(workload, turn); // line=in-loop
    }
}

flametest.run((workload) => {
    v8.setFlagsFromString('--no-concurrent-osr');
    v8.setFlagsFromString('--no-maglev');
    tiers.intrinsic('PrepareFunctionForOptimization')(replacedLoop);
    workload.gate();
    replacedLoop(workload);
});
