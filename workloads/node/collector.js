// V8's garbage collector, for the cases about it.
'use strict';

const v8 = require('v8');
const vm = require('vm');

// Returns a function that collects all garbage. The flags take effect first.
function exposeCollector(...flags) {
    for (const flag of ['--expose-gc', ...flags]) v8.setFlagsFromString(flag);
    return vm.runInNewContext('gc');
}

module.exports = { exposeCollector };
