// All the time goes into an optimised loop that has no safepoint. The next one is in a method that does
// next to nothing, or in their caller, and a profiler that waits for it blames those.
// jvm: -Xcomp -XX:-TieredCompilation '-XX:CompileCommand=dontinline,Main::*' "${logged[@]}"
// jvm: '-XX:CompileCommand=compileonly,Main::hot*' -XX:-UseCountedLoopSafepoints
import flametest.VmLog;
import flametest.Workload;

final class Main {
    private static final int STEPS = 200000;
    private static long sink;

    static void hotLoop(int steps) {
        long value = sink;
        for (int i = 0; i < steps; i++) {
            value = value * 31 + i;
        }
        sink = value;
    }

    static void hotButInnocent() {
        sink++;
    }

    static void hotCaller(long rounds) {
        for (long left = rounds; left > 0; left--) {
            hotLoop(STEPS);
            hotButInnocent();
        }
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            VmLog log = new VmLog();
            hotCaller(3);
            Workload.prove(log.tier("Main::hotLoop") == 4, "the loop was not optimised");
            workload.gate();
            workload.phase("loop", Main::hotCaller);
        });
    }
}
