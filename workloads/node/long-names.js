// Generated functions have names of 300 and of 70,000 characters, in a script whose own is long too.
// The longer one exceeds every fixed buffer, and a length of 16 bits.
'use strict';

const vm = require('vm');
const flametest = require('flametest');

const LONG = `longName${'o'.repeat(289)}End`;
const HUGE = `hugeName${'u'.repeat(70000)}`;

function belowLongNames(rounds) {
    return flametest.spin(rounds) + 1;
}

const generated = vm.runInThisContext(
    `(callee) => {
        function ${HUGE}(rounds) { return callee(rounds) + 1; }
        return function ${LONG}(rounds) { return ${HUGE}(rounds) + 1; };
    }`,
    { filename: `${'/folder'.repeat(200)}/generated.js` },
)(belowLongNames);

function aboveLongNames(rounds) {
    return generated(rounds) + 1;
}

flametest.run((workload) => {
    workload.gate();
    workload.phase('long', aboveLongNames);
});
