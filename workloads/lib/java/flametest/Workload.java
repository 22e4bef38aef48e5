package flametest;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.ReflectionException;

/**
 * What a Java workload needs: options, gates, timed phases and the truth.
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
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static volatile long sink;

    private final Options options;
    private final Truth truth;
    private final RandomAccessFile progressFile;
    private int steps;

    /** The course of a case. */
    public interface Body {
        void run(Workload workload) throws Exception;
    }

    /** Work whose length is in proportion to its rounds. */
    public interface Work {
        void run(long rounds) throws Exception;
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
        progressFile = new RandomAccessFile(options.path("--progress", "/dev/null"), "rw");
    }

    /** Runs a case, writes its truth, and exits. */
    public static void run(String[] arguments, Body body) throws IOException {
        Workload workload = new Workload(arguments);
        try {
            workload.noteLeftover();
            body.run(workload);
            if (Boolean.getBoolean("flametest.perfmap")) {
                writePerfMap();
            }
        } catch (Ending ending) {
            workload.truth.end(ending.status, ending.getMessage());
        } catch (Exception error) {
            error.printStackTrace();
            workload.truth.end(Truth.Status.BROKEN, error.toString());
        }
        System.exit(workload.finish());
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

    /** Waits until the profiler is attached, then warms up. Call it before the first phase. */
    public void gate() throws Exception {
        passGate("attach");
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
        prove(truth.has("attached"), "a phase ran before the gate");
        if (!truth.has("work_began")) {
            truth.mark("work_began");
        }
        long wallStartNs = System.nanoTime();
        long usedNs = pace(share * options.number("--cpu-ms") * 1e6, work);
        truth.addPhase(name, usedNs, System.nanoTime() - wallStartNs);
        truth.mark("work_ended");
    }

    /** Adds to a number in the truth. */
    public void fact(String name, long amount) {
        truth.addFact(name, amount);
    }

    /** Tells the harness that the case is not hung. Phases do so by themselves. */
    public synchronized void progress() throws IOException {
        progressFile.seek(0);
        progressFile.writeInt(++steps);
    }

    // The judge knows warm-up samples by this method's name.
    private void ft_warm_up() throws Exception {
        truth.addWarmUp(pace(options.number("--warmup-ms") * 1e6, rounds -> {
            for (long left = rounds * 100; left > 0; left--) {
                sink = left;
            }
        }));
    }

    private long pace(double budgetNs, Work work) throws Exception {
        long startNs = THREADS.getCurrentThreadCpuTime();
        long nowNs = startNs;
        for (long rounds = 1; nowNs - startNs < budgetNs;) {
            work.run(rounds);
            progress();
            long lastNs = nowNs;
            nowNs = THREADS.getCurrentThreadCpuTime();
            double stepNs = Math.min(1.01 * budgetNs - (nowNs - startNs), CLOCK_READ_INTERVAL_NS);
            rounds = 1 + (long) (rounds * Math.min(stepNs / Math.max(nowNs - lastNs, 1), MAX_GROWTH));
        }
        return nowNs - startNs;
    }

    // What `jcmd PID Compiler.perfmap` does, for a profiler that stops before the JVM exits.
    private static void writePerfMap() throws JMException {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
        try {
            server.invoke(commands, "compilerPerfmap", null, null);
        } catch (ReflectionException takesArguments) { // in newer JVMs, an optional file name
            server.invoke(commands, "compilerPerfmap", new Object[] {new String[0]},
                    new String[] {String[].class.getName()});
        }
    }

    private void noteLeftover() throws IOException {
        String scratch = options.path("--scratch", null);
        if (scratch != null) {
            Path link = Files.createDirectories(Path.of(scratch)).resolve("leftover-0");
            Files.createSymbolicLink(link, Path.of("/tmp/perf-" + Truth.PID + ".map"));
        }
    }

    private void passGate(String name) throws IOException {
        if (options.has("--gate-out")) {
            try (OutputStream out = new FileOutputStream(options.path("--gate-out", null), true)) {
                out.write((name + " " + Truth.PID + "\n").getBytes(StandardCharsets.US_ASCII));
            }
        }
        if (options.has("--gate-in")) {
            try (InputStream answers = new FileInputStream(options.path("--gate-in", null))) {
                prove(answers.read() >= 0, "nobody is left to open the gate");
            }
        }
        if (options.has("--wait")) {
            waitForPerson(name.equals("attach"));
        }
        progress();
    }

    private static void waitForPerson(boolean isFirstGate) throws IOException {
        if (isFirstGate) {
            System.out.println(Truth.PID);
        }
        System.err.println(isFirstGate ? "Attach the profiler to that pid, then press Enter."
                : "The work is done. Stop the profiler, then press Enter.");
        for (int next = 0; next >= 0 && next != '\n';) {
            next = System.in.read();
        }
    }

    private int finish() throws IOException {
        truth.mark("finished");
        truth.setLifetime(ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos(),
                ManagementFactory.getRuntimeMXBean().getUptime() * 1_000_000);
        if (options.has("--truth")) {
            Files.writeString(Path.of(options.path("--truth", null)), truth.toJson());
        }
        if (truth.status() == Truth.Status.OK) {
            passGate("end");
        }
        System.err.println(truth.summary());
        return truth.status().exitCode;
    }
}
