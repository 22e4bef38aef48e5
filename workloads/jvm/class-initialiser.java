// The first use of a class runs its static initialiser. Compiled code calls the JVM for that through a
// stub, and the JVM calls back into Java.
import flametest.Workload;

final class Main {
    private static Workload workload;

    static final class Late {
        static boolean isReady;

        static {
            try {
                workload.phase("initialiser", Main::spinInInitialiser);
            } catch (Exception error) {
                throw new IllegalStateException(error);
            }
            isReady = true;
        }
    }

    static void spinInInitialiser(long rounds) {
        Workload.spin(rounds);
    }

    static boolean firstUse() {
        return Late.isReady;
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, started -> {
            workload = started;
            workload.gate();
            Workload.prove(firstUse(), "the class was not initialised");
        });
    }
}
