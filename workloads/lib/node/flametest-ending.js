// The ways to end a case early, from any thread or child.
'use strict';

class Ending extends Error {
    constructor(status, reason) {
        super(reason);
        this.status = status;
    }
}

// The proof of a corner case: without it the case is broken.
function prove(condition, reason) {
    if (!condition) throw new Ending('broken', reason);
}

// This machine cannot host the case.
function skip(reason) {
    throw new Ending('skip', reason);
}

// The profiler damaged the program.
function harmed(reason) {
    throw new Ending('harmed', reason);
}

module.exports = { Ending, prove, skip, harmed };
