// Nothing is compiled, so the time is spent in the interpreter's handlers, below Array.forEach. Those
// builtins lie in the node file, but have no unwind tables.
'use strict';

const v8 = require('v8');
const flametest = require('flametest');

v8.setFlagsFromString('--max-optimized-bytecode-size=0');
v8.setFlagsFromString('--no-sparkplug');
if (parseInt(process.versions.node, 10) >= 22) v8.setFlagsFromString('--no-maglev');

function spinInterpreted(rounds) {
    let sum = 0;
    for (let i = rounds * 100; i > 0; i--) sum = (sum + i) | 0;
    return sum;
}

function callThroughBuiltin(rounds) {
    [rounds].forEach(spinInterpreted);
}

flametest.run((workload) => {
    workload.gate();
    workload.phase('interpreted', callThroughBuiltin);
});
