// The program has its own handlers for the signals that profilers use, before the profiler attaches.
import flametest.Signals;
import flametest.Workload;

final class Main {
    static void spinUnderHandlers(long rounds) {
        Workload.spin(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            Signals signals = new Signals();
            workload.gate();
            workload.phase("handled", Main::spinUnderHandlers);
            signals.report(workload);
        });
    }
}
