// Two methods differ only in their parameters, and one calls the other. A profiler may leave the
// parameters out, but must not swap them, or merge the two frames.
import flametest.Workload;

final class Main {
    static void convert(long rounds) {
        Workload.spin(rounds);
    }

    static void convert(long rounds, double[][] weights) {
        convert(rounds * weights.length);
    }

    static void enter(long rounds) {
        convert(rounds, new double[1][]);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            workload.phase("overloads", Main::enter);
        });
    }
}
