// The program installs its own handlers for the signals that profilers use, after the profiler has started.
import flametest.Signals;
import flametest.Workload;

final class Main {
    static void spinBeforeHandlers(long rounds) {
        Workload.spin(rounds);
    }

    static void spinUnderHandlers(long rounds) {
        Workload.spin(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            workload.phase("ordinary", Main::spinBeforeHandlers);
            Signals signals = new Signals();
            workload.phase("handled", Main::spinUnderHandlers);
            signals.report(workload);
        });
    }
}
