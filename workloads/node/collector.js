// V8's garbage collector, for the cases about it.
'use strict';

const v8 = require('v8');

// Returns a function that collects all garbage. The flags take effect first.
function exposeCollector(...flags) {
    for (const flag of ['--expose-gc', ...flags]) v8.setFlagsFromString(flag);
    return require('vm').runInNewContext('gc');
}

module.exports = { exposeCollector };
