// V8 keeps the first name in one byte a letter, as Latin-1, which is not UTF-8. It keeps the others
// in two, and the last has a pair of surrogates. They make this file's own text two bytes wide.
'use strict';

const flametest = require('flametest');

function 𠮷田Leaf(rounds) {
    return flametest.spin(rounds) + 1;
}

function 計算する(rounds) {
    return 𠮷田Leaf(rounds) + 1; // line=after-wide-text
}

function größeÄndern(rounds) {
    return 計算する(rounds) + 1;
}

function aboveOtherScripts(rounds) {
    return größeÄndern(rounds) + 1;
}

flametest.run((workload) => {
    workload.gate();
    workload.phase('names', aboveOtherScripts);
});
