// A session with the thread's own inspector, which opens no port.
'use strict';

const flametest = require('flametest');

// Returns post(method, parameters). The inspector answers its own thread at once.
function connect() {
    if (!process.features.inspector) flametest.skip('this node has no inspector');
    const session = new (require('inspector').Session)();
    session.connect();
    function post(method, parameters) {
        let answer;
        session.post(method, parameters, (error, result) => (answer = { error, result }));
        if (answer.error) flametest.harmed(`${method} failed: ${answer.error.message}`);
        return answer.result;
    }
    return { session, post };
}

module.exports = { connect };
