// A chain of calls goes through functions that get their names in different ways, and one that has
// none. A closure keeps its name in its scope's record, not where a plain function does.
'use strict';

const flametest = require('flametest');

const registry = {};
registry.assignedToProperty = function (rounds) {
    return flametest.spin(rounds) + 1;
};

const assignedArrow = (rounds) => registry.assignedToProperty(rounds) + 1;

const [nameless] = [(rounds) => assignedArrow(rounds) + 1];

function boundTarget(rounds) {
    return nameless(rounds) + this.offset;
}

function makeClosure(callee) {
    return function innerClosure(rounds) {
        const captured = () => rounds;
        return callee(captured()) + 1;
    };
}

flametest.run((workload) => {
    flametest.prove(nameless.name === '', 'the function has a name');
    const innerClosure = makeClosure(boundTarget.bind({ offset: 1 }));
    workload.gate();
    workload.phase('nested', innerClosure);
});
