// The control: the main thread burns CPU three calls deep.
// sources: chain.js
'use strict';

const flametest = require('flametest');
const { chainTop } = require('./chain.js');

flametest.run((workload) => {
    workload.gate();
    workload.phase('chain', chainTop);
});
