// Code of the quick compiler tests an object against two interfaces in turn, which defeats the JVM's
// cache of one. The search runs in a stub that pushes registers and has no frame.
import flametest.Workload;

final class Main {
    interface First {
    }

    interface Second {
    }

    interface Third {
    }

    static final class Thing implements First, Second, Third {
    }

    private static Object thing = new Thing();
    private static long sink;

    static void classify(long rounds) {
        for (long left = rounds * 20; left > 0; left--) {
            sink += thing instanceof Second ? 1 : 0;
            sink += thing instanceof Third ? 1 : 0;
        }
    }

    static void outer(long rounds) {
        classify(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            outer(1);
            workload.gate();
            workload.phase("tests", Main::outer);
        });
    }
}
