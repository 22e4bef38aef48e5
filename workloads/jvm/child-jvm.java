// A JVM starts another. Both have compiled code of the same class, perhaps at the same addresses.
import flametest.Workload;

final class Main {
    static void spinInParent(long rounds) {
        Workload.spin(rounds);
    }

    static void spinInChild(long rounds) {
        Workload.spin(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            if (Workload.is("child")) {
                workload.phase("child", Main::spinInChild);
            } else {
                workload.spawn("child");
                workload.phase("parent", Main::spinInParent);
            }
        });
    }
}
