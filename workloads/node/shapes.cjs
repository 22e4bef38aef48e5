// The classes of classes.js. ESLint 6 cannot parse private members, hence the suffix.
'use strict';

const flametest = require('flametest');

class BaseShape {
    constructor(rounds) {
        this.size = flametest.spin(rounds);
    }
}

class RoundShape extends BaseShape {
    #radius = 1;

    constructor(rounds) {
        super(rounds);
        this.rounds = rounds;
    }

    get surfaceArea() {
        return this.#measureEdge() * this.#radius;
    }

    set outerRadius(radius) {
        this.#radius = flametest.spin(this.rounds) + radius;
    }

    #measureEdge() {
        return flametest.spin(this.rounds) + 1;
    }

    static buildShape(rounds) {
        return new RoundShape(rounds);
    }
}

module.exports = { RoundShape };
