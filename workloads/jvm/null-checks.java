// Compiled code tests for null by reading through it. Each such fault is a SIGSEGV, which the JVM turns
// into an exception. So samples land in its handler, and a profiler's own handler must pass it on.
import flametest.Workload;

final class Main {
    private static int[] nothing;
    private static long sink;

    static void spinAfterFaults(long rounds) {
        Workload.spin(rounds);
    }

    static void faultOften(long rounds) {
        for (long left = rounds; left > 0; left--) {
            try {
                sink += nothing.length;
                Workload.harmed("a read through null went on");
            } catch (NullPointerException expected) {
                sink++;
            }
        }
    }

    static void outer(long rounds) {
        faultOften(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            outer(1);
            workload.gate();
            workload.phase("faults", Main::outer);
            workload.phase("afterwards", Main::spinAfterFaults);
        });
    }
}
