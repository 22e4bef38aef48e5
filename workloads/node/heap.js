// Looks at V8's own objects from outside, as a profiler does, so that a case can prove where they
// are and what they are made of. It takes words of 64 bits, and small integers in their upper half.
/* global BigInt, BigUint64Array */
'use strict';

const fs = require('fs');
const flametest = require('flametest');

const FIELDS = 8; // enough of an object to hold those that are looked for
const FIRST_NONSTRING_TYPE = 0x80n;
const STRING_FORMS = { 0: 'flat', 1: 'sum', 2: 'external', 3: 'slice', 5: 'forwarder' };

let lastMark = 0x2f1a0000;

// Zeroes where nothing is mapped.
function readWords(address, count) {
    const words = new BigUint64Array(count);
    const memory = fs.openSync('/proc/self/mem', 'r');
    try {
        fs.readSync(memory, words, 0, words.byteLength, address);
    } catch (_) {
        words.fill(0n);
    }
    fs.closeSync(memory);
    return words;
}

// The start and the end of each mapping whose line goes on in this way.
function findMappings(rest) {
    const lines = fs.readFileSync('/proc/self/maps', 'utf8').matchAll(new RegExp(`^(\\w+)-(\\w+) ${rest}`, 'gm'));
    return [...lines].map((line) => line.slice(1).map((digits) => BigInt(`0x${digits}`)));
}

function readOwnStack() {
    const [[low, high]] = findMappings('.*\\[stack\\]');
    return readWords(low, Number(high - low) / 8);
}

const isCode = (address) => findMappings('r.xp \\w+ 00:00 ').some(([low, high]) => address >= low && address < high);

// The arguments of a call lie side by side on the stack.
function findBetween(before, _object, after) {
    const words = readOwnStack();
    let at = words.length;
    do at = words.lastIndexOf(BigInt(before) << 32n, at - 1);
    while (at > 0 && words[at + 2] !== BigInt(after) << 32n);
    flametest.prove(at > 0, 'the arguments are not on the stack');
    return words[at + 1];
}

// A pointer to an object is its address plus one.
const pointerTo = (object) => findBetween(++lastMark, object, ++lastMark);
const fieldsOf = (pointer) => (pointer & 1n ? [...readWords(pointer - 1n, FIELDS)] : new Array(FIELDS).fill(0n));
const typeOf = (pointer) => (fieldsOf(fieldsOf(pointer)[0])[1] >> 32n) & 0xffffn;
const isString = (pointer) => (fieldsOf(pointer)[0] & 1n) === 1n && typeOf(pointer) < FIRST_NONSTRING_TYPE;

// A sum that V8 has flattened keeps its type, and has nothing in its second part.
function formOf(string) {
    const form = STRING_FORMS[typeOf(string) & 7n];
    return form === 'sum' && fieldsOf(fieldsOf(string)[3])[1] >> 32n === 0n ? 'flattened sum' : form;
}

// Which fields lead to the script varies with V8's version. It starts with its text and its name.
function follow(work) {
    for (const shared of fieldsOf(pointerTo(work)).slice(3)) {
        for (const script of fieldsOf(shared).slice(1)) {
            const [, text, name] = fieldsOf(script);
            if (isString(text) && isString(name)) return { shared, text: formOf(text), name: formOf(name) };
        }
    }
    return null;
}

// Of a function: the address of its SharedFunctionInfo, by which profilers know it, and the forms of
// its script's text and name. The collector may run while they are read, so two readings must agree.
function describe(work) {
    let last = null;
    for (let tries = 0; tries < 10; tries++) {
        const now = follow(work);
        if (now && last && Object.keys(now).every((key) => now[key] === last[key])) return now;
        last = now;
    }
    return flametest.prove(false, `the script of ${work.name} was not found`);
}

// Calls `work` with a probe, and returns the addresses from which that was called. It must be called
// as probe(probe.mark), for its return address then lies below the receiver and that mark.
function findCalls(work) {
    const addresses = [];
    function probe() {
        const words = readOwnStack();
        const isMark = (word, i) => word === BigInt(probe.mark) << 32n && isCode(words[i - 2]);
        addresses.push(words[words.findIndex(isMark) - 2]);
        probe.mark = ++lastMark;
    }
    probe.mark = ++lastMark;
    work(probe);
    flametest.prove(addresses.every(Boolean), 'a call did not come from compiled code');
    return addresses;
}

module.exports = { readOwnStack, describe, findCalls };
