// Exceptions are thrown through two frames and caught, without a pause. The time goes into the stubs
// that pop frames, and into the JVM's search for a handler.
import flametest.Workload;

final class Main {
    private static long caught;

    static void fail() {
        throw new IllegalStateException();
    }

    static void passOn() {
        fail();
    }

    static void catchOften(long rounds) {
        for (long left = rounds; left > 0; left--) {
            try {
                passOn();
            } catch (IllegalStateException expected) {
                caught++;
            }
        }
    }

    static void outer(long rounds) {
        long before = caught;
        catchOften(rounds);
        if (caught != before + rounds) {
            Workload.harmed("an exception was lost");
        }
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            outer(1);
            workload.gate();
            workload.phase("throwing", Main::outer);
        });
    }
}
