// One module is loaded from a folder whose name is Latin-1, and from one whose name needs two bytes
// a letter. They also hold blanks, brackets, a colon and quotes.
// sources: relay.js
'use strict';

const fs = require('fs');
const path = require('path');
const flametest = require('flametest');

function belowLatinPath(rounds) {
    return flametest.spin(rounds) + 1;
}

function belowWidePath(rounds) {
    return flametest.spin(rounds) + 2;
}

function loadFrom(folder) {
    const file = path.join(folder, 'relay.js');
    fs.mkdirSync(folder);
    fs.copyFileSync(require.resolve('./relay.js'), file);
    return require(file);
}

flametest.run((workload) => {
    const latin = loadFrom(workload.scratch('données (été): 1'));
    const wide = loadFrom(workload.scratch('\u6a21\u5757 "\u{1f525}" 2')); // escaped, so this text stays narrow
    function useBothPaths(rounds) {
        return latin(belowLatinPath, rounds) + wide(belowWidePath, rounds);
    }
    workload.gate();
    workload.phase('paths', useBothPaths);
});
