// One thread is started under its name. Another takes its name once it runs, as a pool's worker does.
// JDK 8 tells the kernel neither.
// since: 17
import flametest.Workload;

final class Main {
    static void spinAsReader(long rounds) {
        Workload.spin(rounds);
    }

    static void spinAsWriter(long rounds) {
        Workload.spin(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            workload.thread("log reader", () -> workload.phase("reader", Main::spinAsReader));
            workload.await();
            workload.thread("unemployed", () -> {
                Thread.currentThread().setName("log-writer-1");
                workload.phase("writer", Main::spinAsWriter);
            });
        });
    }
}
