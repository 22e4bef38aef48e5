// Workers and children. Each runs the case's program anew, in which `run` then does a job in place
// of the body. A job is a function of the workload that `run` was given under `jobs`.
//
// They stay alive until the last gate, because some profilers name frames only while the sampled
// thread lives. They wait in the event loop, where a profiler on the wall clock knows them as idle.
'use strict';

const { once } = require('events');
const fs = require('fs');
const { Worker, isMainThread, parentPort } = require('worker_threads');
const { Ending, prove, harmed } = require('./flametest-ending.js');

const HANDED_DOWN = ['cpu-ms', 'warmup-ms', 'hz', 'seed', 'scratch', 'progress'];
const REPORT_MARK = 'flametest-report '; // a profiler may write to a child's output too

function optionsFor({ options }) {
    return HANDED_DOWN.filter((name) => name in options).map((name) => `--${name}=${options[name]}`);
}

// What has happened since the last report.
function takeReport(workload) {
    const { truth, times } = workload;
    const report = { ...truth, times };
    Object.assign(truth, { phases: [], facts: {}, warmup_ns: 0 });
    return report;
}

function merge(workload, report) {
    if (report.status !== 'ok') throw new Ending(report.status, report.reason);
    report.phases.forEach((phase) => workload.addPhase(phase));
    Object.entries(report.facts).forEach(([name, amount]) => workload.fact(name, amount));
    workload.truth.warmup_ns += report.warmup_ns;
    const { times } = workload;
    const { work_began: began, work_ended: ended } = report.times;
    if (!ended) return;
    if (!times.work_began || began.monotonic_ns < times.work_began.monotonic_ns) times.work_began = began;
    if (!times.work_ended || ended.monotonic_ns > times.work_ended.monotonic_ns) times.work_ended = ended;
}

async function doJob(workload, jobs, name) {
    try {
        const job = jobs.find((candidate) => candidate.name === name);
        prove(job, `run was given no job '${name}'`);
        await job(workload);
    } catch (error) {
        workload.noteEnding(error);
    }
}

// ---- Workers

class WorkerThread {
    constructor(workload, options) {
        this.workload = workload;
        this.thread = new Worker(workload.program, { argv: optionsFor(workload), ...options });
        this.error = null;
        this.thread.on('error', (error) => (this.error = error));
        this.exit = new Promise((resolve) => this.thread.on('exit', resolve));
        workload.releases.push(() => this.thread.terminate());
    }

    async takeAnswer() {
        const answer = new Promise((resolve) => this.thread.once('message', resolve));
        const report = await Promise.race([answer, this.exit]);
        if (typeof report === 'number') harmed(`a worker ended with status ${report}: ${this.error}`);
        merge(this.workload, report);
    }

    // Resolves when the worker has done the job.
    run(job) {
        this.thread.postMessage({ job: job.name, attached: this.workload.times.attached });
        return this.takeAnswer();
    }

    // Has the worker do a job that ends it, or else terminates it. Resolves to its exit status.
    end(job) {
        if (job) this.thread.postMessage({ job: job.name });
        else this.thread.terminate();
        return this.exit;
    }
}

// Resolves when the worker waits for jobs. `options` are those of a Worker.
async function startWorker(workload, options = {}) {
    const worker = new WorkerThread(workload, options);
    await worker.takeAnswer();
    return worker;
}

function serveAsWorker(workload, jobs) {
    parentPort.on('message', async ({ job, attached }) => {
        workload.times.attached = attached;
        await doJob(workload, jobs, job);
        parentPort.postMessage(takeReport(workload));
    });
    parentPort.postMessage(takeReport(workload));
}

// ---- Children

function argumentsFor(workload, job) {
    prove(workload.times.attached, `the job '${job.name}' ran before the gate`);
    return [...optionsFor(workload), `--job=${job.name}`];
}

function tellParent(workload, isLast) {
    const { user, system } = process.cpuUsage();
    const report = { ...takeReport(workload), isLast, cpuNs: (user + system) * 1000 };
    fs.writeSync(1, `\n${REPORT_MARK}${JSON.stringify(report)}\n`);
}

function reportsIn(output) {
    const lines = output.split('\n').slice(0, -1).filter((line) => line.startsWith(REPORT_MARK));
    return lines.map((line) => JSON.parse(line.slice(REPORT_MARK.length)));
}

function mergeChild(workload, role, reports) {
    const last = reports.find((report) => report.isLast);
    if (!last) harmed(`the child '${role}' ended before its work was done`);
    workload.truth.processes.push({ role, pid: last.processes[0].pid });
    workload.childrenCpuNs += last.cpuNs;
    reports.forEach((report) => merge(workload, report));
}

// Resolves when the child has done the job. start(program, args) returns a ChildProcess whose
// standard input and output are pipes. `program` is a script for node.
async function inChild(workload, role, job, start) {
    const child = start(workload.program, argumentsFor(workload, job));
    if (child.stderr) child.stderr.pipe(process.stderr);
    workload.releases.push(() => {
        child.stdin.destroy();
        child.on('exit', (status) => {
            if (status !== 0) process.exitCode = process.exitCode || 1; // it died in its exit handlers
        });
    });
    let output = '';
    const reported = new Promise((resolve) => {
        child.stdout.setEncoding('utf8').on('data', (text) => {
            output += text;
            if (reportsIn(output).some((report) => report.isLast)) resolve();
        });
    });
    await Promise.race([reported, once(child, 'close')]);
    mergeChild(workload, role, reportsIn(output));
}

// Waits for a child that exits as soon as it has done the job.
function inBriefChild(workload, role, job) {
    const { status, signal, stdout } = require('child_process').spawnSync(
        process.execPath,
        [workload.program, ...argumentsFor(workload, job)],
        { stdio: ['ignore', 'pipe', 'inherit'], encoding: 'utf8' },
    );
    if (status !== 0) harmed(`the child '${role}' ended with ${signal || `status ${status}`}`);
    mergeChild(workload, role, reportsIn(stdout));
}

// For a child: replaces its process with a new node, which does another job. Since Node 22.15.
function exec(workload, job) {
    tellParent(workload, false);
    process.execve(process.execPath, [process.execPath, workload.program, ...argumentsFor(workload, job)], process.env);
}

async function serveAsChild(workload, jobs) {
    workload.noteAttached();
    workload.ft_warm_up();
    await doJob(workload, jobs, workload.options.job);
    tellParent(workload, true);
    process.stdin.on('end', () => process.exit()).resume();
}

const serve = isMainThread ? serveAsChild : serveAsWorker;

module.exports = { startWorker, inChild, inBriefChild, exec, serve };
