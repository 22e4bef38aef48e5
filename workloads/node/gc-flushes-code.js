// Generations of functions are compiled, used and collected, so that each gets the addresses of an
// earlier one. V8 is also told to drop the bytecode of the functions that live on.
// sources: tiers.js collector.js
/* global WeakRef */
'use strict';

const vm = require('vm');
const flametest = require('flametest');
const tiers = require('./tiers.js');
const { exposeCollector } = require('./collector.js');

const GENERATIONS = 4;
// A perf map has no times, so a profiler must name a function before the next takes its address.
const TIME_TO_READ_MS = 250;

function belowGrey(rounds) {
    return flametest.spin(rounds) + 1;
}

function belowBlue(rounds) {
    return flametest.spin(rounds) + 2;
}

// Each name is as long as the next, and so is all that V8 makes for them.
function generate(name, callee) {
    const source = `(callee) => function ${name}(rounds) { return callee(rounds) + 1; }`;
    const generated = vm.runInThisContext(source, { filename: `${name}.js` })(callee);
    tiers.intrinsic('CompileBaseline')(generated);
    return generated;
}

function useGeneration(workload, number) {
    const [name, callee] = number % 2 ? ['blueCode', belowBlue] : ['greyCode', belowGrey];
    const generated = generate(name + number, callee);
    workload.phase('generations', generated, 1 / GENERATIONS);
    return new WeakRef(generated);
}

flametest.run(async (workload) => {
    const collect = exposeCollector('--no-compilation-cache', '--stress-flush-code');
    workload.gate();
    for (let number = 0; number < GENERATIONS; number++) {
        const used = useGeneration(workload, number);
        await new Promise((resolve) => setTimeout(resolve, TIME_TO_READ_MS));
        await collect({ type: 'major', execution: 'async' });
        workload.fact('kept_alive', used.deref() ? 1 : 0);
    }
});
