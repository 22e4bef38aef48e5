// The program replaces the clocks and the timers with ones that stand still, as tests do. It ends with
// a toJSON on every array, as old libraries add. A profiler in the process shares those objects.
'use strict';

const flametest = require('flametest');

function underFakeClocks(rounds) {
    return flametest.spin(rounds) + 1;
}

function stopTime() {
    Date.now = () => 0;
    require('perf_hooks').performance.now = () => 0;
    process.hrtime = Object.assign(() => [0, 0], { bigint: () => 0n });
    global.setTimeout = global.setInterval = global.setImmediate = () => ({ ref() {}, unref() {} });
}

function workWithoutTime(workload) {
    workload.gate();
    stopTime();
    workload.phase('timeless', underFakeClocks);
}

function extendArrays() {
    Array.prototype.toJSON = function () {
        return `[${this.length} items]`;
    };
}

flametest.run(workWithoutTime, { atEnd: extendArrays });
