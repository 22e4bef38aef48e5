// Acorn, the parser inside Node, parses Node's own library. Hundreds of small functions go through
// every tier, are inlined and lose their code, while the collector runs. Each tree must be the one
// that came out when the case was built, with no profiler.
// sources: acorn-driver.js
// then: env -i "$(sed -n '1s/^#!//p' "$out")" "$out.files/acorn-driver.js" >"$out+digests"
'use strict';

const fs = require('fs');
const flametest = require('flametest');
const { FILES, digestTree } = require('./acorn-driver.js');

const DIGESTS = JSON.parse(fs.readFileSync(flametest.part('digests'), 'utf8'));
let next = 0;

function parseLibrary(workload) {
    function parseNextFile() {
        const number = next++ % FILES.length;
        if (digestTree(FILES[number]) !== DIGESTS[number]) flametest.harmed(`the tree of ${FILES[number]} differs`);
    }
    if (!DIGESTS) flametest.skip('this node has no Acorn among its sources');
    workload.gate();
    workload.phase('parsing', parseNextFile);
}

flametest.run(parseLibrary, { inlining: true });
