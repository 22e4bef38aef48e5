// The time goes into the JVM's routines that copy arrays, and those for sine and power. By its version
// they are stubs, C functions or assembly without unwind tables. Code that was compiled before it had
// ever run reaches the last two through the interpreter, which builds no frame for them.
import flametest.Workload;

final class Main {
    private static final long[] FROM = new long[1 << 12];
    private static final long[] TO = new long[FROM.length];
    private static double sink;

    static void copyOften(long rounds) {
        for (long left = rounds; left > 0; left--) {
            System.arraycopy(FROM, 1, TO, 0, FROM.length - 1);
        }
    }

    static void computeOften(long rounds) {
        for (long left = rounds * 10; left > 0; left--) {
            sink += Math.pow(1.5 + Math.sin(left & 1023), 2.7);
        }
    }

    static void copy(long rounds) {
        copyOften(rounds);
    }

    static void compute(long rounds) {
        computeOften(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            copy(1);
            compute(1);
            workload.gate();
            workload.phase("copying", Main::copy);
            workload.phase("computing", Main::compute);
        });
    }
}
