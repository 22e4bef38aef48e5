// A script's name and text are not plain rows of letters. V8 keeps a long enough sum of strings as a
// tree of its parts, here of both widths, and a long enough slice as a view of another string.
// sources: relay.js heap.js
'use strict';

const fs = require('fs');
const vm = require('vm');
const flametest = require('flametest');
const heap = require('./heap.js');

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
    // No flat string turns back into these. The parser flattens a text, so only the name is a tree.
    const sliceForms = heap.describe(sliced);
    flametest.prove(heap.describe(summed).name === 'sum', "V8 has flattened the script's name");
    flametest.prove(sliceForms.name === 'slice' && sliceForms.text === 'slice', 'V8 has copied a slice');
});
