// One call deep, for the cases that load this file under other names.
'use strict';

module.exports = function relayCall(callee, rounds) {
    return callee(rounds) + 1; // line=relay
};
