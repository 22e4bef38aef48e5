// One generator, which delegates to another, is resumed by two callers in turn. Its frame is rebuilt
// from the heap each time, below whoever resumed it.
'use strict';

const flametest = require('flametest');

function* innerProducer() {
    for (let rounds = 0; ; ) rounds = yield flametest.spin(rounds);
}

function* outerProducer() {
    yield* innerProducer();
}

const producer = outerProducer();

function firstConsumer(rounds) {
    return producer.next(rounds).value;
}

function secondConsumer(rounds) {
    return producer.next(rounds * 3).value;
}

function takeTurns(rounds) {
    return firstConsumer(rounds) + secondConsumer(rounds);
}

flametest.run((workload) => {
    producer.next();
    workload.gate();
    workload.phase('consuming', takeTurns);
});
