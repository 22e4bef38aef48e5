// A script's name and text are not plain rows of letters. V8 keeps a long enough sum of strings as a
// tree of its parts, here of both widths, and a long enough slice as a view of another string.
// sources: relay.js
'use strict';

const fs = require('fs');
const vm = require('vm');
const flametest = require('flametest');

const SOURCE = fs.readFileSync(require.resolve('./relay.js'), 'utf8');

function belowSum(rounds) {
    return flametest.spin(rounds) + 1;
}

function belowSlice(rounds) {
    return flametest.spin(rounds) + 2;
}

function loadAs(filename, source) {
    const module = {};
    vm.compileFunction(source, ['module'], { filename })(module);
    return module.exports;
}

const sumOf = (parts) => parts.reduce((sum, part) => sum + part);
const sliceOf = (text) => `\n\n/before${text}after`.slice('\n\n/before'.length, -'after'.length);

const summed = loadAs(sumOf(['/a/folder/of/parts', '/\u90e8', '/re', 'lay', '.js']), sumOf(SOURCE.split(/^/m)));
const sliced = loadAs(sliceOf('/a/folder/in/a/slice/relay.js'), sliceOf(SOURCE));

function useBothScripts(rounds) {
    return summed(belowSum, rounds) + sliced(belowSlice, rounds);
}

flametest.run((workload) => {
    workload.gate();
    workload.phase('strings', useBothScripts);
});
