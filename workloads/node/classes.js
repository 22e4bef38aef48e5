// Time is spent in constructors, accessors, and static and private methods. A stub's frame lies
// between a constructor and its caller, and an accessor is called by an inline cache.
// sources: shapes.cjs
'use strict';

const flametest = require('flametest');
const { RoundShape } = require('./shapes.cjs');

function useShape(rounds) {
    const shape = RoundShape.buildShape(rounds);
    shape.outerRadius = 2;
    return shape.surfaceArea;
}

flametest.run((workload) => {
    workload.gate();
    workload.phase('shapes', useShape);
});
