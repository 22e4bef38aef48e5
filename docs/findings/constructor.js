// All the time is spent below the constructor of a class.
'use strict';

function subject() {
    const start = process.cpuUsage();
    while (process.cpuUsage(start).user < 2e6) {
        for (let left = 1e6; left > 0; left--);
    }
}

class Caller {
    constructor() {
        subject();
    }
}

module.exports = new Caller();
