// Two Java threads exist, and wait, before the profiler attaches. No event announces them.
import flametest.Workload;
import java.util.concurrent.CountDownLatch;

final class Main {
    static void spinInFirst(long rounds) {
        Workload.spin(rounds);
    }

    static void spinInSecond(long rounds) {
        Workload.spin(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            CountDownLatch attached = new CountDownLatch(1);
            workload.thread("first", () -> {
                attached.await();
                workload.phase("first", Main::spinInFirst);
            });
            workload.thread("second", () -> {
                attached.await();
                workload.phase("second", Main::spinInSecond);
            });
            workload.gate();
            attached.countDown();
        });
    }
}
