// What a JavaScript workload needs: options, gates, timed phases and the truth.
//
//     flametest.run((workload) => {
//         workload.gate();
//         workload.phase('hashing', (rounds) => hashSomething(rounds));
//     });
//
// The body may be async. Workers and children are in flametest-offspring.js.
'use strict';

const fs = require('fs');
const os = require('os');
const path = require('path');
const v8 = require('v8');
const { isMainThread } = require('worker_threads');
const { Ending, prove, skip, harmed } = require('./flametest-ending.js');
const offspring = require('./flametest-offspring.js');

const { O_CREAT, O_WRONLY } = fs.constants;
const EXIT_CODES = { ok: 0, harmed: 1, skip: 77, broken: 99 };
const BAD_USAGE = 2;
const CLOCK_READ_INTERVAL_NS = 40e6;
const MAX_GROWTH = 32;
const NUMBERS = { 'cpu-ms': 500, 'warmup-ms': 0, hz: 997, seed: 1 };
const TEXTS = ['truth', 'scratch', 'gate-out', 'gate-in', 'progress', 'job'];
const SWITCHES = ['wait', 'help'];
const THREAD_TIMES = '/proc/thread-self/schedstat';

// The builder's launcher sets these.
const identity = { id: 'unnamed/case', program: process.argv[1], chosenNode: null };

// A case may replace the clocks.
const realMs = Date.now;
const monotonicNs = process.hrtime.bigint;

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

function readOptions(words) {
    const given = { ...NUMBERS };
    while (words.length > 0) {
        const word = words.shift();
        const [, name, attached] = /^--([a-z-]+)(?:=(.*))?$/s.exec(word) || [];
        if (SWITCHES.includes(name) && attached === undefined) {
            given[name] = true;
            continue;
        }
        const isNumber = Object.keys(NUMBERS).includes(name);
        if (!isNumber && !TEXTS.includes(name)) throw new Error(`unknown option '${word}'`);
        const value = attached === undefined ? words.shift() : attached;
        if (value === undefined) throw new Error(`--${name} takes a value`);
        if (isNumber && !/^\d+$/.test(value)) throw new Error(`--${name} takes a whole number`);
        given[name] = isNumber ? Number(value) : value;
    }
    if (!given['cpu-ms'] || !given.hz) throw new Error('--cpu-ms and --hz start at 1');
    return given;
}

function parseOptions() {
    try {
        const given = readOptions(process.argv.slice(2));
        if (!given.help) return given;
    } catch (error) {
        console.error(`${error.message}\nSee '${identity.program} --help'.`);
        return process.exit(BAD_USAGE);
    }
    const names = [...Object.keys(NUMBERS), ...TEXTS, ...SWITCHES];
    console.log(`The workload of flametest's case ${identity.id}.\nOptions: --${names.join(', --')}`);
    return process.exit(0);
}

// Node has no clock for one thread. Asking for the process's time brings this file up to date.
function threadCpuNs() {
    process.cpuUsage();
    return parseInt(fs.readFileSync(THREAD_TIMES, 'ascii'), 10);
}

function now() {
    return { real_ns: realMs() * 1e6, monotonic_ns: Number(monotonicNs()) };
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
        this.program = identity.program;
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
        this.childrenCpuNs = 0;
        this.steps = Uint32Array.of(monotonicNs().toString().slice(-9)); // unlike another thread's
        this.progressFile = fs.openSync(this.options.progress || '/dev/null', O_WRONLY | O_CREAT);
        this.folder = null;
        this.releases = []; // each lets a worker or a child go, after the last gate
    }

    // Waits until the profiler is attached, then warms up. Call it before the first phase.
    gate() {
        if (!fs.existsSync(THREAD_TIMES)) skip(`this kernel has no ${THREAD_TIMES}`);
        this.passGate('attach');
        this.noteAttached();
        this.ft_warm_up();
    }

    // Calls work(rounds) again and again, until this thread has used a phase's CPU time.
    phase(name, work, share = 1) {
        for (const rounds of this.roundsOf(name, share)) work(rounds);
    }

    // The same, but it awaits each call.
    async asyncPhase(name, work, share = 1) {
        for (const rounds of this.roundsOf(name, share)) await work(rounds);
    }

    // For work that the case has timed itself. Phases of one name add up.
    addPhase({ name, cpu_ns, wall_ns }) {
        const { phases } = this.truth;
        if (!phases.some((phase) => phase.name === name)) phases.push({ name, cpu_ns: 0, wall_ns: 0 });
        const entry = phases.find((phase) => phase.name === name);
        entry.cpu_ns += cpu_ns;
        entry.wall_ns += wall_ns;
    }

    // Waits while the harness reads the profiler's costs. `done` counts the things that came and went.
    checkpoint(done) {
        prove(this.times.attached, 'a checkpoint came before the gate');
        this.waitForHarness('checkpoint', done);
        this.progress();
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

    // The rest is for the library itself.

    noteAttached() {
        this.times.attached = now();
    }

    // The judge knows warm-up samples by this function's name.
    ft_warm_up() {
        if (this.options['warmup-ms'] === 0) return;
        const startNs = threadCpuNs();
        for (const rounds of this.pace(this.options['warmup-ms'] * 1e6)) {
            for (let left = rounds * 1000; left > 0; left--) this.sink = left;
        }
        this.truth.warmup_ns += threadCpuNs() - startNs;
    }

    *roundsOf(name, share) {
        prove(this.times.attached, `the phase '${name}' ran before the gate`);
        const began = now();
        this.times.work_began = this.times.work_began || began;
        const usedNs = yield* this.pace(share * this.options['cpu-ms'] * 1e6);
        this.times.work_ended = now();
        this.addPhase({ name, cpu_ns: usedNs, wall_ns: this.times.work_ended.monotonic_ns - began.monotonic_ns });
    }

    *pace(budgetNs) {
        const startNs = threadCpuNs();
        let nowNs = startNs;
        for (let rounds = 1; nowNs - startNs < budgetNs; ) {
            yield rounds;
            this.progress();
            const lastNs = nowNs;
            nowNs = threadCpuNs();
            const stepNs = Math.min(1.01 * budgetNs - (nowNs - startNs), CLOCK_READ_INTERVAL_NS);
            rounds = 1 + Math.floor(rounds * Math.min(stepNs / Math.max(nowNs - lastNs, 1), MAX_GROWTH));
        }
        return nowNs - startNs;
    }

    waitForHarness(name, number) {
        const { options } = this;
        if (options['gate-out']) fs.appendFileSync(options['gate-out'], `${name} ${number}\n`);
        if (options['gate-in']) {
            const answers = fs.openSync(options['gate-in'], 'r');
            prove(readByte(answers) !== null, `nobody is left to open the gate '${name}'`);
            fs.closeSync(answers);
        }
    }

    passGate(name) {
        this.waitForHarness(name, process.pid);
        if (this.options.wait) {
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
        if (!map || !this.options.scratch) return;
        const link = this.scratch(`leftover-${process.pid}`);
        if (!fs.existsSync(link)) fs.symlinkSync(map, link);
    }

    noteEnding(error) {
        if (!(error instanceof Ending)) console.error(error);
        this.truth.status = error instanceof Ending ? error.status : 'broken';
        this.truth.reason = error.message;
    }

    finish() {
        const { truth, options } = this;
        if (this.times.work_ended) truth.times = { ...this.times, finished: now() };
        const { user, system } = process.cpuUsage();
        const cpuNs = (user + system) * 1000 + this.childrenCpuNs;
        truth.lifetime = { cpu_ns: cpuNs, wall_ns: Math.round(process.uptime() * 1e9) };
        if (options.truth) fs.writeFileSync(options.truth, JSON.stringify(truth));
        if (truth.status === 'ok') this.passGate('end');
        this.releases.forEach((release) => release());
        if (this.folder && !options.scratch) fs.rmSync(this.folder, { recursive: true });
        console.error([truth.case, truth.status, truth.reason].filter(Boolean).join(': '));
        process.exitCode = EXIT_CODES[truth.status];
    }
}

// Runs a case. Unless `inlining` is set, each function keeps a frame of its own when it is compiled.
// `jobs` are the functions that its workers and children may be given. `atEnd` is called after the
// last gate, if all went well.
function run(body, { inlining = false, jobs = [], atEnd = () => {} } = {}) {
    if (!inlining && isMainThread) {
        v8.setFlagsFromString('--no-turbo-inlining');
        if (parseInt(process.versions.node, 10) >= 22) v8.setFlagsFromString('--no-maglev-inlining');
    }
    const workload = new Workload();
    workload.noteLeftovers();
    if (!isMainThread || workload.options.job) {
        offspring.serve(workload, jobs);
        return;
    }
    const end = (error) => {
        if (error) workload.noteEnding(error);
        workload.finish();
        if (workload.truth.status === 'ok') atEnd();
    };
    let outcome;
    try {
        proveChosenNode();
        outcome = body(workload);
    } catch (error) {
        end(error);
        return;
    }
    if (outcome instanceof Promise) outcome.then(() => end(), end);
    else end();
}

// Burns about a microsecond a round.
function spin(rounds) {
    let sum = 0;
    for (let left = rounds * 1000; left > 0; left--) sum = (sum + left) | 0;
    return sum;
}

// The path of one of the workload's `part` files.
function part(name) {
    return `${identity.program}+${name}`;
}

// The exports of a `part` that is a native addon.
function loadAddon(name) {
    const addon = { exports: {} };
    process.dlopen(addon, part(name));
    return addon.exports;
}

const { startWorker, inChild, inBriefChild, exec } = offspring;
module.exports = {
    identity, thisNode, run, prove, skip, harmed, spin, part, loadAddon, startWorker, inChild, inBriefChild, exec,
};
