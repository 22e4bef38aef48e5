// Hundreds of large scripts are compiled in turn, as templates are: each works for a millisecond and
// is collected. A profiler that keeps the source or the lines of each grows without end.
// sources: collector.js
'use strict';

const vm = require('vm');
const flametest = require('flametest');
const { exposeCollector } = require('./collector.js');

const STRETCHES = 6;
const SCRIPTS_A_STRETCH = 25;
const FIRST_ROUND_SAMPLES = 200;
const MOST_GROWTH = 3;
const PADDING = '// a line\n'.repeat(25000);
// Samples in the library's loop would look like those of the last phase, with their callers lost.
const LOOP = 'let sum = 0; for (let i = 0; i < rounds * 100; i++) sum ^= i; return sum;';

function loopAfterChurn(rounds) {
    return flametest.spin(rounds) + 1;
}

function useScript(workload, number) {
    const source = `${PADDING}(function template${number}(rounds) { ${LOOP} })`;
    const template = vm.runInThisContext(source, { filename: `template-${number}.js` });
    workload.phase('templates', template, 1 / workload.options['cpu-ms']);
}

// A longer round has more of them, so that a large cache gets to fill.
function stretchLength({ options }) {
    const growth = (options['cpu-ms'] * options.hz) / 1000 / FIRST_ROUND_SAMPLES;
    return Math.floor(SCRIPTS_A_STRETCH * Math.min(Math.max(growth, 1), MOST_GROWTH));
}

flametest.run((workload) => {
    const collect = exposeCollector('--no-compilation-cache');
    workload.gate();
    const stretch = stretchLength(workload);
    for (let done = 1; done <= STRETCHES * stretch; done++) {
        useScript(workload, done);
        if (done % stretch !== 0) continue;
        collect();
        workload.checkpoint(done);
    }
    workload.phase('afterwards', loopAfterChurn, 2);
});
