// Three functions have one name: two in this file, and one in another. Their stacks are as deep,
// and their native frames alike, so only the functions' own places tell them apart.
// sources: namesake.js
'use strict';

const flametest = require('flametest');
const otherFile = require('./namesake.js');

function leafOfMouse(rounds) {
    return flametest.spin(rounds) + 1;
}

function leafOfKeyboard(rounds) {
    return flametest.spin(rounds) + 1;
}

const mouse = {
    handleEvent(rounds) {
        return leafOfMouse(rounds) + 1; // line=mouse
    },
};

const keyboard = {
    handleEvent(rounds) {
        return leafOfKeyboard(rounds) + 1; // line=keyboard
    },
};

function notifyListeners(rounds) {
    for (const listener of [mouse, keyboard, otherFile]) listener.handleEvent(rounds);
}

flametest.run((workload) => {
    workload.gate();
    workload.phase('listeners', notifyListeners);
});
