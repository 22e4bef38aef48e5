// The loop that inlined-leaf.js takes into its own code.
'use strict';

function inlinedLoop(rounds) {
    let sum = 0;
    for (let left = rounds * 1000; left > 0; left--) sum = (sum + left) | 0; // line=loop-of-inlined-leaf
    return sum;
}

module.exports = { inlinedLoop };
