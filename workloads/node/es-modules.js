// The work is in ES modules that are imported late. Their scripts are named by URLs, and the top
// level of one is resumed like an async function.
// sources: es-entry.mjs es-library.mjs
'use strict';

const flametest = require('flametest');

flametest.run(async (workload) => {
    workload.gate();
    global.workload = workload;
    await import('./es-entry.mjs');
});
