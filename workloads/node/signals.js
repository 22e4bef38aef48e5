// Signals that a program sends to itself.
'use strict';

const PATIENCE_MS = 500;

// Resolves when the event loop has handed out the signals that came so far.
async function deliverSignals() {
    await new Promise(setImmediate);
    await new Promise(setImmediate);
}

// Sends a signal, and resolves to whether a listener got it. The program must have one already.
function arrives(signal) {
    return new Promise((resolve) => {
        const timer = setTimeout(() => deliverSignals().then(() => resolve(false)), PATIENCE_MS);
        process.once(signal, () => {
            clearTimeout(timer);
            resolve(true);
        });
        process.kill(process.pid, signal);
    });
}

module.exports = { deliverSignals, arrives };
