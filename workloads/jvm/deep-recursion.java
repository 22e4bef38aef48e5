// Stacks of 50 and of 1,000 frames of one method.
import flametest.Workload;

final class Main {
    static void spinAtDepth50(long rounds) {
        Workload.spin(rounds);
    }

    static void spinAtDepth1000(long rounds) {
        Workload.spin(rounds);
    }

    static void recurse(int left, int depth, long rounds) {
        if (left > 1) {
            recurse(left - 1, depth, rounds);
        } else if (depth == 50) {
            spinAtDepth50(rounds);
        } else {
            spinAtDepth1000(rounds);
        }
    }

    static void enter(int depth, long rounds) {
        recurse(depth, depth, rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            workload.phase("depth-50", rounds -> enter(50, rounds));
            workload.phase("depth-1000", rounds -> enter(1000, rounds));
        });
    }
}
