// A thread allocates arrays and links them into old objects, under G1 and with a small heap. It spends
// its time in the stubs for allocation and for barriers, and in the JVM. The collector's threads work
// while it waits, and their time is not its own.
// jvm: "${plain[@]}" -XX:-UseSerialGC -XX:+UseG1GC -Xms32m -Xmx32m
import flametest.Workload;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;

final class Main {
    private static final Object[] KEPT = new Object[1 << 10];

    static void allocateOften(long rounds) {
        for (long left = rounds; left > 0; left--) {
            KEPT[(int) (left * 127 % KEPT.length)] = new long[4][64];
        }
    }

    static void outer(long rounds) {
        allocateOften(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            // The collector has run once before the work begins.
            for (Reference<Object> garbage = new WeakReference<>(new Object()); garbage.get() != null;) {
                outer(1000);
            }
            workload.gate();
            workload.phase("allocating", Main::outer);
        });
    }
}
