// Three threads compete for the processors, and each is owed the samples of its own CPU time.
import flametest.Workload;

final class Main {
    static void spinInRivalA(long rounds) {
        Workload.spin(rounds);
    }

    static void spinInRivalB(long rounds) {
        Workload.spin(rounds);
    }

    static void spinInRivalC(long rounds) {
        Workload.spin(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            workload.thread("a", () -> workload.phase("a", Main::spinInRivalA));
            workload.thread("b", () -> workload.phase("b", Main::spinInRivalB));
            workload.phase("c", Main::spinInRivalC);
        });
    }
}
