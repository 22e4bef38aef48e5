// Hundreds of threads come and go in turn. Each takes a fault that the JVM must handle, which it can
// only while it knows the thread. The heap is small and touched, so that only a leak makes memory grow.
// jvm: "${plain[@]}" -Xms16m -Xmx16m -XX:+AlwaysPreTouch
import flametest.Workload;

final class Main {
    private static final int THREADS = 240;
    private static int[] nothing;

    static void spinAfterChurn(long rounds) {
        Workload.spin(rounds);
    }

    static void liveBriefly() {
        try {
            Workload.spin(nothing.length);
        } catch (NullPointerException expected) {
            Workload.spin(1000);
        }
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            workload.churn(THREADS, () -> workload.runThread(Main::liveBriefly));
            workload.phase("afterwards", Main::spinAfterChurn);
        });
    }
}
