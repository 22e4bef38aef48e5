// Generations of functions are compiled, used and collected, and the code of each lies where that of
// the last one was. V8 is also told to drop the bytecode of the functions that live on, which it
// does unless a profiler's flag has given each its own copy of the interpreter's entry.
// sources: tiers.js collector.js heap.js
/* global WeakRef */
'use strict';

const vm = require('vm');
const flametest = require('flametest');
const tiers = require('./tiers.js');
const { exposeCollector } = require('./collector.js');
const heap = require('./heap.js');

const GENERATIONS = 4;
const MOST_GENERATIONS = 16; // while no address has been reused
// A perf map has no times, so a profiler must name a function before the next takes its address.
const TIME_TO_READ_MS = 250;
// With much code around its call, a function leaves a hole that a few others are sure to fill.
const PADDING = 'if (rounds < 0) callee(rounds);'.repeat(200);
const PROBE = 'if (probe) probe(probe.mark);';
const MOST_TRIES = 24;

function belowGrey(rounds) {
    return flametest.spin(rounds) + 1;
}

function belowBlue(rounds) {
    return flametest.spin(rounds) + 2;
}

// Returns the function, and the addresses of its code's two ends.
function generate(name, callee) {
    const body = `${PROBE} ${PADDING} const result = callee(rounds); ${PADDING} ${PROBE} return result;`;
    const source = `(callee) => function ${name}(rounds, probe) { ${body} }`;
    const work = vm.runInThisContext(source, { filename: `${name}.js` })(callee);
    tiers.intrinsic('CompileBaseline')(work);
    const [start, end] = heap.findCalls((probe) => work(0, probe));
    return { work, start, end };
}

// Its call is in the middle.
function liesOver({ start, end }, old) {
    const call = (start + end) / 2n;
    return call > old.start && call < old.end;
}

// Those that land elsewhere are held meanwhile, so that they use up the other free places. If other
// code has taken the place, the first is used: V8 is likely to offer its place first again.
function generateOver(old, name, callee) {
    const tried = [generate(name, callee)];
    while (old && tried.length < MOST_TRIES && !liesOver(tried[tried.length - 1], old)) {
        tried.push(generate(name, callee));
    }
    return tried.find((each) => old && liesOver(each, old)) || tried[0];
}

function useGeneration(workload, number, old) {
    const [name, callee] = number % 2 ? ['blueCode', belowBlue] : ['greyCode', belowGrey];
    const { work, start, end } = generateOver(old, name + number, callee);
    workload.phase('generations', work, 1 / GENERATIONS);
    return { reference: new WeakRef(work), start, end };
}

flametest.run(async (workload) => {
    const collect = exposeCollector('--no-compilation-cache', '--stress-flush-code');
    workload.gate();
    let old = null;
    let kept = 0;
    let reused = 0;
    for (let number = 0; number < (kept + reused > 0 ? GENERATIONS : MOST_GENERATIONS); number++) {
        const used = useGeneration(workload, number, old);
        if (old && liesOver(used, old)) reused++;
        await new Promise((resolve) => setTimeout(resolve, TIME_TO_READ_MS));
        await collect({ type: 'major', execution: 'async' });
        old = used.reference.deref() ? null : used;
        if (!old) kept++;
    }
    workload.fact('kept_alive', kept);
    // A profiler that holds the functions prevents it, and the fact says so.
    flametest.prove(kept > 0 || reused > 0, 'no code got the address of collected code');
});
