// The program calls System.exit, and then works in a shutdown hook.
import flametest.Workload;

final class Main {
    static void spinBeforeExit(long rounds) {
        Workload.spin(rounds);
    }

    static void spinInHook(long rounds) {
        Workload.spin(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            workload.phase("before", Main::spinBeforeExit);
            workload.exitInto(() -> workload.phase("hook", Main::spinInHook));
        });
    }
}
