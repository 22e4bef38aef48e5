package flametest;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * What a Java workload needs: options, gates, timed phases, threads, children and the truth. It keeps
 * to the language and the classes of JDK 8.
 *
 * <pre>
 * Workload.run(arguments, workload -&gt; {
 *     workload.gate();
 *     workload.phase("hashing", rounds -&gt; hashSomething(rounds));
 * });
 * </pre>
 */
public final class Workload {
    private static final double CLOCK_READ_INTERVAL_NS = 40e6;
    private static final double MAX_GROWTH = 32;
    private static final int STRETCHES = 6;
    private static final double FIRST_ROUND_SAMPLES = 200;
    private static final double MOST_CHURN_GROWTH = 3;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static volatile long sink;

    private final Options options;
    private final Truth truth;
    private final RandomAccessFile progressFile;
    private final List<Child> children = new ArrayList<>();
    private final AtomicInteger unawaitedThreads = new AtomicInteger();
    private final Semaphore finishedThreads = new Semaphore(0);
    private int steps;

    /** The course of a case. */
    public interface Body {
        void run(Workload workload) throws Exception;
    }

    /** Work whose length is in proportion to its rounds. */
    public interface Work {
        void run(long rounds) throws Exception;
    }

    /** A part of a case's course. */
    public interface Task {
        void run() throws Exception;
    }

    private static final class Ending extends RuntimeException {
        private static final long serialVersionUID = 1;
        private final Truth.Status status;

        Ending(Truth.Status status, String reason) {
            super(reason);
            this.status = status;
        }
    }

    private Workload(String[] arguments) throws IOException {
        options = new Options(arguments);
        truth = new Truth(options.number("--seed"));
        truth.addProcess("main", ThisProcess.PID);
        progressFile = new RandomAccessFile(options.path("--progress", "/dev/null"), "rw");
    }

    /** Runs a case, writes its truth, and exits. */
    public static void run(String[] arguments, Body body) throws IOException {
        Workload workload = new Workload(arguments);
        workload.attempt(() -> {
            workload.notePerfMap(ThisProcess.PID);
            body.run(workload);
        });
        System.exit(workload.finish());
    }

    /** Calls System.exit, and goes on with the case, and to its end, in a shutdown hook. */
    public void exitInto(Task rest) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            attempt(rest);
            attempt(this::finish);
            if (truth.status() != Truth.Status.OK) {
                Runtime.getRuntime().halt(truth.status().exitCode);
            }
        }));
        System.exit(0);
    }

    /** The proof of a corner case: without it the case is broken. */
    public static void prove(boolean condition, String reason) {
        if (!condition) {
            throw new Ending(Truth.Status.BROKEN, reason);
        }
    }

    /** This machine cannot host the case. */
    public static void skip(String reason) {
        throw new Ending(Truth.Status.SKIP, reason);
    }

    /** The profiler damaged the program. */
    public static void harmed(String reason) {
        throw new Ending(Truth.Status.HARMED, reason);
    }

    /** The path of one of the workload's part files. */
    public static String part(String name) {
        return Options.PROGRAM + "+" + name;
    }

    /** Burns about a microsecond a round, and calls nothing. */
    public static void spin(long rounds) {
        long value = rounds;
        for (long left = rounds * 1000; left > 0; left--) {
            value = value * 31 + left;
        }
        sink = value;
    }

    /** Waits until the profiler is attached, then warms up. Call it before the first phase. */
    public void gate() throws Exception {
        passGate("attach", ThisProcess.PID);
        truth.mark("attached");
        if (options.number("--warmup-ms") > 0) {
            ft_warm_up();
        }
    }

    /** Runs the work again and again, until this thread has used a phase's CPU time. */
    public void phase(String name, Work work) throws Exception {
        phase(name, 1, work);
    }

    /** The same for a share of a phase's time. */
    public void phase(String name, double share, Work work) throws Exception {
        phase(name, share, Thread.currentThread(), work);
    }

    /** The same for work that this thread hands to another, whose CPU time then counts. */
    public void phase(String name, double share, Thread worker, Work work) throws Exception {
        prove(truth.has("attached"), "a phase ran before the gate");
        truth.markOnce("work_began");
        long wallStartNs = System.nanoTime();
        long usedNs = pace(share * phaseNs(), worker, work);
        truth.addPhase(name, usedNs, System.nanoTime() - wallStartNs);
        truth.mark("work_ended");
    }

    /** The CPU time of a whole phase. */
    public double phaseNs() {
        return options.number("--cpu-ms") * 1e6;
    }

    /** The time between two samples, at the rate that the profiler was asked for. */
    public long periodNs() {
        return 1_000_000_000 / options.number("--hz");
    }

    /**
     * For `cost: churn`: does something so many times, and stops at checkpoints, where the harness reads
     * the profiler's memory and descriptors. A longer round has more, so that a large cache gets to fill.
     */
    public void churn(int timesInFirstRound, Task once) throws Exception {
        double growth = Math.max(1, Math.min(phaseNs() / periodNs() / FIRST_ROUND_SAMPLES, MOST_CHURN_GROWTH));
        int stretch = (int) (timesInFirstRound * growth) / STRETCHES;
        for (int done = 1; done <= STRETCHES * stretch; done++) {
            once.run();
            progress();
            if (done % stretch == 0) {
                System.gc();
                passGate("checkpoint", done);
            }
        }
    }

    /** Starts a thread. It stays alive after its task, since some profilers name frames only while it does. */
    public Thread thread(String name, Task task) {
        unawaitedThreads.incrementAndGet();
        Thread thread = new Thread(() -> {
            attempt(task);
            finishedThreads.release();
            while (true) {
                LockSupport.park();
            }
        }, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    /** Runs a thread that does not stay alive, and waits for its end. */
    public void runThread(Task task) throws InterruptedException {
        Thread thread = new Thread(() -> attempt(task));
        thread.start();
        thread.join();
    }

    /** Waits for the tasks of {@link #thread}, also those that they start. The end of a case does so too. */
    public void await() throws InterruptedException {
        while (unawaitedThreads.get() > 0 && truth.status() == Truth.Status.OK) {
            finishedThreads.acquire();
            unawaitedThreads.decrementAndGet();
        }
    }

    /** Runs this case in another JVM, in which {@code is(role)} holds, and waits for its work. */
    public void spawn(String role) throws Exception {
        prove(truth.has("attached"), "a child started before the gate");
        truth.markOnce("work_began");
        Child child = new Child(role, options);
        children.add(child);
        long pid = child.awaitWork(truth);
        truth.addProcess(role, pid);
        notePerfMap(pid);
        truth.mark("work_ended");
    }

    /** Whether this process has that role. The first one's is "main". */
    public static boolean is(String role) {
        return role.equals(Child.ROLE);
    }

    /** A path in the case's own folder, which the harness removes. Without one, it lies in /tmp. */
    public Path scratch(String name) throws IOException {
        String folder = options.path("--scratch", "/tmp/flametest-" + ThisProcess.PID);
        return Files.createDirectories(Paths.get(folder)).resolve(name);
    }

    /** Adds to a number in the truth. */
    public void fact(String name, long amount) {
        truth.addFact(name, amount);
    }

    /** Tells the harness that the case is not hung. Phases do so by themselves. */
    public synchronized void progress() throws IOException {
        progressFile.seek(0);
        progressFile.write(ByteBuffer.allocate(Integer.BYTES).putInt(++steps).array());
    }

    // The judge knows warm-up samples by this method's name.
    private void ft_warm_up() throws Exception {
        truth.addWarmUp(pace(options.number("--warmup-ms") * 1e6, Thread.currentThread(), rounds -> {
            for (long left = rounds * 100; left > 0; left--) {
                sink = left;
            }
        }));
    }

    @SuppressWarnings("deprecation") // JDK 8 has no threadId
    private static long cpuNs(Thread thread) {
        return THREADS.getThreadCpuTime(thread.getId());
    }

    private long pace(double budgetNs, Thread worker, Work work) throws Exception {
        long startNs = cpuNs(worker);
        long nowNs = startNs;
        for (long rounds = 1; nowNs - startNs < budgetNs;) {
            work.run(rounds);
            progress();
            long lastNs = nowNs;
            nowNs = cpuNs(worker);
            double stepNs = Math.min(1.01 * budgetNs - (nowNs - startNs), CLOCK_READ_INTERVAL_NS);
            rounds = 1 + (long) (rounds * Math.min(stepNs / Math.max(nowNs - lastNs, 1), MAX_GROWTH));
        }
        return nowNs - startNs;
    }

    // A link in the scratch folder has the harness remove the file.
    private void notePerfMap(long pid) throws IOException {
        if (options.has("--scratch")) {
            Path folder = Files.createDirectories(Paths.get(options.path("--scratch", null)));
            Files.createSymbolicLink(folder.resolve("leftover-" + children.size()), PerfMap.pathOf(pid));
        }
    }

    private void passGate(String name, long number) throws IOException {
        if (options.has("--gate-out")) {
            try (OutputStream out = new FileOutputStream(options.path("--gate-out", null), true)) {
                out.write((name + " " + number + "\n").getBytes(StandardCharsets.US_ASCII));
            }
        }
        if (options.has("--gate-in")) {
            try (InputStream answers = new FileInputStream(options.path("--gate-in", null))) {
                prove(answers.read() >= 0, "nobody is left to open the gate");
            }
        }
        if (options.has("--wait") && !name.equals("checkpoint")) {
            waitForPerson(name.equals("attach"));
        }
        progress();
    }

    private static void waitForPerson(boolean isFirstGate) throws IOException {
        if (isFirstGate) {
            System.out.println(ThisProcess.PID);
        }
        System.err.println(isFirstGate ? "Attach the profiler to that pid, then press Enter."
                : "The work is done. Stop the profiler, then press Enter.");
        for (int next = 0; next >= 0 && next != '\n';) {
            next = System.in.read();
        }
    }

    private void attempt(Task task) {
        try {
            task.run();
        } catch (Ending ending) {
            truth.end(ending.status, ending.getMessage());
        } catch (Exception | Error error) {
            error.printStackTrace();
            truth.end(Truth.Status.BROKEN, error.toString());
        }
    }

    private int finish() throws IOException {
        if (truth.status() == Truth.Status.OK) {
            attempt(this::await);
            attempt(PerfMap::writeIfAsked);
        }
        truth.mark("finished");
        truth.setLifetime(ThisProcess.cpuNs(), ManagementFactory.getRuntimeMXBean().getUptime() * 1_000_000);
        if (options.has("--truth")) {
            try (OutputStream out = new FileOutputStream(options.path("--truth", null))) {
                out.write(truth.toJson().getBytes(StandardCharsets.UTF_8));
            }
        }
        if (truth.status() == Truth.Status.OK) {
            Child.reportIfChild(truth);
            passGate("end", ThisProcess.PID);
        }
        for (Child child : children) {
            attempt(child::release);
        }
        System.err.println(truth.summary());
        return truth.status().exitCode;
    }
}
