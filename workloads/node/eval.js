// A chain of calls goes through functions made by eval and by new Function. Their scripts have no
// file and no name, or only the one that a comment gives.
'use strict';

const flametest = require('flametest');

function belowEvaluated(rounds) {
    return flametest.spin(rounds) + 1;
}

const wrap = (name) => `(callee) => function ${name}(rounds) { return callee(rounds) + 1; }`;

const byComment = (0, eval)(`${wrap('madeWithSourceUrl')}\n//# sourceURL=webpack://app/./a.js`)(belowEvaluated);
const byFunction = new Function(`return ${wrap('madeByNewFunction')}`)()(byComment);
const byEval = eval(wrap('madeByEval'))(byFunction);

function aboveEvaluated(rounds) {
    return byEval(rounds) + 1;
}

flametest.run((workload) => {
    workload.gate();
    workload.phase('evaluated', aboveEvaluated);
});
