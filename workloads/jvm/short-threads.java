// Half of the work is done by threads that live for half a millisecond, as in a server that starts one
// for each request.
import flametest.Workload;

final class Main {
    private static final double LIFETIME_NS = 500e3;

    static void spinInLongThread(long rounds) {
        Workload.spin(rounds);
    }

    static void briefThread(Workload workload, double share) throws Exception {
        workload.phase("brief", share, Workload::spin);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            workload.phase("long", Main::spinInLongThread);
            double share = LIFETIME_NS / workload.phaseNs();
            for (double done = 0; done < 1; done += share) {
                workload.runThread(() -> briefThread(workload, share));
            }
        });
    }
}
