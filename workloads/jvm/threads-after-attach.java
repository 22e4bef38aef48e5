// A thread starts after the profiler, starts another, and ends. The second outlives it.
import flametest.Workload;

final class Main {
    static void spinBeforeThreadEnds(long rounds) {
        Workload.spin(rounds);
    }

    static void spinInSuccessor(long rounds) {
        Workload.spin(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            workload.runThread(() -> {
                workload.phase("ended", Main::spinBeforeThreadEnds);
                workload.thread("successor", () -> workload.phase("successor", Main::spinInSuccessor));
            });
        });
    }
}
