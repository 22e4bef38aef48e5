// The script runs under a copy of node that has another name, as in a packaged application.
// A node that is linked to libnode may look for it in ../lib.
// sources: chain.js
// then: node=$(sed -n '1s/^#!//p' "$out") copy=.files/bin/packaged-app
// then: mkdir "$out.files/bin" && libraries=${node%/*}/../lib
// then: ! compgen -G "$libraries/libnode.so*" >/dev/null || ln -s "$libraries" "$out.files/lib"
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
