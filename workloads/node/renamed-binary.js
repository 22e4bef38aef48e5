// The script runs under a copy of node that has another name, as in a packaged application.
// sources: chain.js
// then: node=$(sed -n '1s/^#!//p' "$out") copy=.files/packaged-app
// then: ln "$node" "$out$copy" 2>/dev/null || cp "$node" "$out$copy"
// then: { echo "#!$output$copy" && tail -n +2 "$out"; } >"$out.new" && cat "$out.new" >"$out" && rm "$out.new"
'use strict';

const flametest = require('flametest');
const { chainTop } = require('./chain.js');

flametest.run((workload) => {
    if (!process.execPath.endsWith('/packaged-app')) {
        flametest.skip(`the launch command started ${process.execPath}, not the renamed copy; start {interpreter}`);
    }
    workload.gate();
    workload.phase('chain', chainTop);
});
