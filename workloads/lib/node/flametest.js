// What a JavaScript workload needs: options, gates, timed phases and the truth.
//
//     flametest.run((workload) => {
//         workload.gate();
//         workload.phase('hashing', (rounds) => hashSomething(rounds));
//     });
'use strict';

const fs = require('fs');
const os = require('os');
const path = require('path');
const util = require('util');
const v8 = require('v8');

const EXIT_CODES = { ok: 0, harmed: 1, skip: 77, broken: 99 };
const BAD_USAGE = 2;
const CLOCK_READ_INTERVAL_NS = 40e6;
const MAX_GROWTH = 32;
const NUMBERS = { 'cpu-ms': 500, 'warmup-ms': 0, hz: 997, seed: 1 };
const PATHS = ['truth', 'scratch', 'gate-out', 'gate-in', 'progress'];
const THREAD_TIMES = '/proc/thread-self/schedstat';

// The builder's launcher sets these.
const identity = { id: 'unnamed/case', program: process.argv[1], chosenNode: null };

class Ending extends Error {
    constructor(status, reason) {
        super(reason);
        this.status = status;
    }
}

function prove(condition, reason) {
    if (!condition) throw new Ending('broken', reason);
}

function skip(reason) {
    throw new Ending('skip', reason);
}

function harmed(reason) {
    throw new Ending('harmed', reason);
}

// The size tells two builds of one version apart, and is the same for a copy.
function thisNode() {
    return `${process.version} (${fs.statSync(process.execPath).size} bytes)`;
}

function proveChosenNode() {
    prove(
        !identity.chosenNode || identity.chosenNode === thisNode(),
        `FT_NODE is ${identity.chosenNode}, but the launch command started ${process.execPath}, ` +
            `which is ${thisNode()}; start {interpreter} in its place`,
    );
}

function parseOptions() {
    const names = [...Object.keys(NUMBERS), ...PATHS];
    const options = Object.fromEntries(names.map((name) => [name, { type: 'string' }]));
    options.wait = options.help = { type: 'boolean' };
    try {
        const given = { ...NUMBERS, ...util.parseArgs({ options }).values };
        for (const name of Object.keys(NUMBERS)) {
            if (!/^\d+$/.test(given[name])) throw new Error(`--${name} takes a whole number`);
            given[name] = Number(given[name]);
        }
        if (!given['cpu-ms'] || !given.hz) throw new Error('--cpu-ms and --hz start at 1');
        if (!given.help) return given;
    } catch (error) {
        console.error(`${error.message}\nSee '${identity.program} --help'.`);
        return process.exit(BAD_USAGE);
    }
    console.log(`The workload of flametest's case ${identity.id}.\nOptions: --${names.join(', --')}, --wait`);
    return process.exit(0);
}

// Node has no clock for one thread. Asking for the process's time brings this file up to date.
function threadCpuNs() {
    process.cpuUsage();
    return parseInt(fs.readFileSync(THREAD_TIMES, 'ascii'), 10);
}

function now() {
    return { real_ns: Date.now() * 1e6, monotonic_ns: Number(process.hrtime.bigint()) };
}

function readByte(fd) {
    const byte = Buffer.alloc(1);
    for (;;) {
        try {
            return fs.readSync(fd, byte) === 1 ? byte[0] : null;
        } catch (error) {
            if (error.code !== 'EINTR' && error.code !== 'EAGAIN') throw error;
        }
    }
}

// A name with our pid in it does not make a file ours: every pid namespace has the same pids.
function openFiles() {
    return fs.readdirSync('/proc/self/fd').flatMap((fd) => {
        try {
            return [fs.readlinkSync(`/proc/self/fd/${fd}`)];
        } catch (_) {
            return []; // that of the listing itself
        }
    });
}

class Workload {
    constructor() {
        this.options = parseOptions();
        this.truth = {
            version: 1,
            case: identity.id,
            runtime_version: process.versions.node,
            seed: this.options.seed,
            status: 'ok',
            reason: '',
            processes: [{ role: 'main', pid: process.pid }],
            warmup_ns: 0,
            phases: [],
            facts: {},
        };
        this.times = {};
        this.steps = new Uint32Array(1);
        this.progressFile = fs.openSync(this.options.progress || os.devNull, 'w');
        this.folder = null;
    }

    // Waits until the profiler is attached, then warms up. Call it before the first phase.
    gate() {
        if (!fs.existsSync(THREAD_TIMES)) skip(`this kernel has no ${THREAD_TIMES}`);
        this.passGate('attach');
        this.times.attached = now();
        if (this.options['warmup-ms'] > 0) this.ft_warm_up();
    }

    // Calls work(rounds) again and again, until this thread has used a phase's CPU time.
    phase(name, work, share = 1) {
        prove(this.times.attached, `the phase '${name}' ran before the gate`);
        this.times.work_began = this.times.work_began || now();
        const wallStartNs = now().monotonic_ns;
        const usedNs = this.pace(share * this.options['cpu-ms'] * 1e6, work);
        this.times.work_ended = now();
        const { phases } = this.truth;
        if (!phases.some((phase) => phase.name === name)) phases.push({ name, cpu_ns: 0, wall_ns: 0 });
        const entry = phases.find((phase) => phase.name === name);
        entry.cpu_ns += usedNs;
        entry.wall_ns += this.times.work_ended.monotonic_ns - wallStartNs;
    }

    fact(name, amount) {
        this.truth.facts[name] = (this.truth.facts[name] || 0) + amount;
    }

    // Tells the harness that the case is not hung. Phases do so by themselves.
    progress() {
        this.steps[0] += 1;
        fs.writeSync(this.progressFile, this.steps, 0, this.steps.byteLength, 0);
    }

    // A path in the case's own folder, which is removed at the end.
    scratch(name) {
        if (!this.folder) {
            this.folder = this.options.scratch || fs.mkdtempSync(path.join(os.tmpdir(), 'flametest-'));
            fs.mkdirSync(this.folder, { recursive: true });
        }
        return path.join(this.folder, name);
    }

    // The judge knows warm-up samples by this function's name.
    ft_warm_up() {
        this.truth.warmup_ns += this.pace(this.options['warmup-ms'] * 1e6, (rounds) => {
            for (let left = rounds * 1000; left > 0; left--) this.sink = left;
        });
    }

    pace(budgetNs, work) {
        const startNs = threadCpuNs();
        let nowNs = startNs;
        for (let rounds = 1; nowNs - startNs < budgetNs; ) {
            work(rounds);
            this.progress();
            const lastNs = nowNs;
            nowNs = threadCpuNs();
            const stepNs = Math.min(1.01 * budgetNs - (nowNs - startNs), CLOCK_READ_INTERVAL_NS);
            rounds = 1 + Math.floor(rounds * Math.min(stepNs / Math.max(nowNs - lastNs, 1), MAX_GROWTH));
        }
        return nowNs - startNs;
    }

    passGate(name) {
        const { options } = this;
        if (options['gate-out']) fs.appendFileSync(options['gate-out'], `${name} ${process.pid}\n`);
        if (options['gate-in']) {
            const answers = fs.openSync(options['gate-in'], 'r');
            prove(readByte(answers) !== null, `nobody is left to open the gate '${name}'`);
            fs.closeSync(answers);
        }
        if (options.wait) {
            if (name === 'attach') fs.writeSync(1, `${process.pid}\n`);
            const next = name === 'attach' ? 'Attach the profiler to that pid' : 'Stop the profiler';
            fs.writeSync(2, `${next}, then press Enter.\n`);
            while (![null, '\n'.charCodeAt(0)].includes(readByte(0)));
        }
        this.progress();
    }

    // With --perf-basic-prof, V8 leaves a perf map, and a log in the current folder.
    noteLeftovers() {
        const open = openFiles();
        const map = open.find((file) => file.endsWith(`/perf-${process.pid}.map`));
        const logs = open.filter((file) => file.endsWith(`-${process.pid}-v8.log`));
        logs.forEach((file) => fs.rmSync(file, { force: true }));
        if (map && this.options.scratch) fs.symlinkSync(map, this.scratch('leftover-0'));
    }

    finish() {
        const { truth, options } = this;
        if (this.times.work_ended) truth.times = { ...this.times, finished: now() };
        const { user, system } = process.cpuUsage();
        truth.lifetime = { cpu_ns: (user + system) * 1000, wall_ns: Math.round(process.uptime() * 1e9) };
        if (options.truth) fs.writeFileSync(options.truth, JSON.stringify(truth));
        if (truth.status === 'ok') this.passGate('end');
        if (this.folder && !options.scratch) fs.rmSync(this.folder, { recursive: true });
        console.error([truth.case, truth.status, truth.reason].filter(Boolean).join(': '));
        process.exitCode = EXIT_CODES[truth.status];
    }
}

// Runs a case. Unless `inlining` is set, each function keeps a frame of its own when it is compiled.
function run(body, { inlining = false } = {}) {
    if (!inlining) {
        v8.setFlagsFromString('--no-turbo-inlining');
        if (parseInt(process.versions.node, 10) >= 22) v8.setFlagsFromString('--no-maglev-inlining');
    }
    const workload = new Workload();
    try {
        workload.noteLeftovers();
        proveChosenNode();
        body(workload);
    } catch (error) {
        if (!(error instanceof Ending)) console.error(error);
        workload.truth.status = error instanceof Ending ? error.status : 'broken';
        workload.truth.reason = error.message;
    }
    workload.finish();
}

// The path of one of the workload's `part` files.
function part(name) {
    return `${identity.program}+${name}`;
}

module.exports = { identity, thisNode, run, prove, skip, harmed, part };
