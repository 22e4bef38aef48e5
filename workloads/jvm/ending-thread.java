// A thread ends slowly. Whatever the JVM frees for it is first filled with junk, as some allocators
// do, and the thread lingers there, so that a race of microseconds happens in every run.
// part native.so:
import flametest.Workload;

final class Main {
    private static final long LONGEST_LINGER_NS = 10_000_000;

    /** Returns whether the JVM's calls of free now lead to the case's own. */
    static native boolean interceptFree();

    static native void lingerInEachFree(long lingerNs);

    /** Waits until that thread has left the JVM, and returns how often it lingered. */
    static native int awaitEnd();

    static void spinAfterEnd(long rounds) {
        Workload.spin(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            System.load(Workload.part("native.so"));
            Workload.prove(interceptFree(), "the JVM does not import free");
            workload.gate();
            long lingerNs = Math.min(workload.periodNs() * 5 / 2, LONGEST_LINGER_NS);
            workload.runThread(() -> lingerInEachFree(lingerNs));
            Workload.prove(awaitEnd() > 0, "the JVM freed nothing as the thread ended");
            workload.phase("afterwards", Main::spinAfterEnd);
        });
    }
}
