// Functions come out of a cache of bytecode, as in a packaged application. V8 never compiles them,
// so it announces them by another path than other code.
'use strict';

const v8 = require('v8');
const vm = require('vm');
const flametest = require('flametest');

const SOURCE = `(callee) => {
    function cachedInner(rounds) { return callee(rounds) + 1; }
    return function cachedOuter(rounds) { return cachedInner(rounds) + 1; };
}`;

function belowCached(rounds) {
    return flametest.spin(rounds) + 1;
}

// The cache holds only what has run.
function makeCache() {
    const script = new vm.Script(SOURCE, { filename: 'cached.js' });
    script.runInThisContext()(() => 0)(1);
    return script.createCachedData();
}

flametest.run((workload) => {
    v8.setFlagsFromString('--no-compilation-cache'); // or V8 would reuse the first script
    const cachedData = makeCache();
    workload.gate();
    const script = new vm.Script(SOURCE, { filename: 'cached.js', cachedData });
    flametest.prove(script.cachedDataRejected === false, 'V8 rejected the cache');
    const cachedOuter = script.runInThisContext()(belowCached);
    function aboveCached(rounds) {
        return cachedOuter(rounds) + 1;
    }
    workload.phase('cached', aboveCached);
});
