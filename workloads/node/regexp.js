// The time is spent in the machine code that V8 makes for a regular expression, whose frame is not
// one of JavaScript. The pattern holds a newline, which Node 24 writes into a perf map as it is.
'use strict';

const flametest = require('flametest');

const NEWLINE = '\n';
const BACKTRACKING = new RegExp(`^(?:x|xx)+${NEWLINE}end`);
const TEXT = 'x'.repeat(22);

function matchText() {
    return BACKTRACKING.test(TEXT);
}

function searchAgainAndAgain(rounds) {
    for (let left = rounds; left > 0; left--) {
        if (matchText()) flametest.harmed('the pattern matched');
    }
}

flametest.run((workload) => {
    searchAgainAndAgain(3); // the first match is interpreted
    workload.gate();
    workload.phase('matching', searchAgainAndAgain);
});
