// The other `handleEvent` of equal-names.js.
'use strict';

const flametest = require('flametest');

function leafOfOtherFile(rounds) {
    return flametest.spin(rounds) + 1;
}

function handleEvent(rounds) {
    return leafOfOtherFile(rounds) + 1; // line=other-file
}

module.exports = { handleEvent };
