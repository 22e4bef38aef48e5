// The case of ci/tests/test_protocol.py.
import flametest.Workload;

final class Main {
    private static volatile long sink;

    private Main() {
    }

    private static void work(long rounds) {
        for (long left = rounds; left > 0; left--) {
            sink = left;
        }
    }

    public static void main(String[] arguments) throws Exception {
        String course = System.getenv("COURSE");
        String reason = System.getenv("REASON");
        Workload.run(arguments, workload -> {
            if (course.equals("hasty")) {
                workload.phase("work", Main::work);
            }
            workload.gate();
            workload.phase("work", Main::work);
            workload.phase("work", 0.5, Main::work);
            workload.fact("sum", 2);
            workload.fact("sum", 3);
            if (course.equals("skip")) {
                Workload.skip(reason);
            } else if (course.equals("harmed")) {
                Workload.harmed(reason);
            }
            Workload.prove(!course.equals("broken"), reason);
        });
    }
}
