// A chain of callbacks goes through builtins of each make: generated ones with and without frames,
// and ones in C++, which leave JavaScript and enter it anew.
'use strict';

const flametest = require('flametest');

let roundsDue = 0;

function calledByProxy() {
    return flametest.spin(roundsDue) + 1;
}

const proxy = new Proxy({}, { get: calledByProxy });

function calledByStringify() {
    return proxy.anything;
}

function calledByReplace() {
    return JSON.stringify({ toJSON: calledByStringify });
}

function calledBySort() {
    return 'a'.replace(/a/g, calledByReplace).length;
}

function callsSort(rounds) {
    roundsDue = rounds;
    return [1, 2].sort(calledBySort);
}

flametest.run((workload) => {
    workload.gate();
    workload.phase('callbacks', callsSort);
});
