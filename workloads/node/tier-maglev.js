// Both functions are Maglev's code, which lies between Sparkplug's and TurboFan's and is a kind of
// its own.
// sources: tiers.js
// since: 24
'use strict';

const flametest = require('flametest');
const tiers = require('./tiers.js');

function maglevLeaf(rounds) {
    let sum = 0;
    for (let left = rounds * 100; left > 0; left--) sum ^= left;
    return sum;
}

function maglevCaller(rounds) {
    const first = maglevLeaf(rounds); // line=maglev-first
    return first ^ maglevLeaf(rounds); // line=maglev-second
}

flametest.run((workload) => {
    if (!process.config.variables.v8_enable_maglev) flametest.skip('this node was built without Maglev');
    const functions = [maglevLeaf, maglevCaller];
    tiers.compile('Maglev', functions, () => maglevCaller(1));
    tiers.stopTieringUp();
    workload.gate();
    workload.phase('compiled', maglevCaller);
    tiers.proveTier('Maglev', functions);
});
