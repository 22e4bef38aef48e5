// Calls go into another context and back out, as in a test runner. That context has globals and
// builtins' closures of its own, and each of its global names is looked up through C++.
'use strict';

const vm = require('vm');
const flametest = require('flametest');

function backInMainContext(rounds) {
    return flametest.spin(rounds) + 1;
}

const script = new vm.Script('function insideSandbox() { return callOut(rounds) + 1; }\ninsideSandbox();', {
    filename: 'sandboxed.js',
});

flametest.run((workload) => {
    workload.gate();
    const sandbox = vm.createContext({ callOut: backInMainContext });
    function enterSandbox(rounds) {
        sandbox.rounds = rounds;
        return script.runInContext(sandbox);
    }
    workload.phase('sandboxed', enterSandbox);
});
