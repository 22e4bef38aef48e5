// Three calls deep, for the cases in which something else is the matter.
'use strict';

function chainLeaf(rounds) {
    let sum = 0;
    for (let i = rounds * 1000; i > 0; i--) sum = (sum + i) | 0;
    return sum;
}

function chainMiddle(rounds) {
    return chainLeaf(rounds) + 1;
}

function chainTop(rounds) {
    return chainMiddle(rounds) + 1;
}

module.exports = { chainTop };
