// The optimising compiler inlines two methods into a third. One of them has a branch that never
// runs. Only the compiler's debug records tell which method an instruction came from.
// jvm: -Xbatch -XX:-TieredCompilation -XX:CompileThreshold=200 -XX:-UseOnStackReplacement
// jvm: '-XX:CompileCommand=compileonly,Main::*' -XX:CompileCommand=dontinline,Main::holder
// jvm: -XX:CompileCommand=inline,Main::outerInlined -XX:CompileCommand=inline,Main::innerInlined
import flametest.Workload;

final class Main {
    private static final int CALLS_UNTIL_COMPILED = 3000;
    private static long sink = 1;
    private static long deadBranches;

    static long neverRuns(long value) {
        deadBranches++;
        return value * 7;
    }

    static long innerInlined(long value, long steps) {
        for (long i = 0; i < steps; i++) {
            value = steps < 0 ? neverRuns(value) : value * 6364136223846793005L + i;
        }
        return value;
    }

    static long outerInlined(long steps) {
        return innerInlined(sink, steps) + 1;
    }

    static void holder(long steps) {
        sink = outerInlined(steps);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            for (int i = 0; i < CALLS_UNTIL_COMPILED; i++) {
                holder(3);
            }
            workload.gate();
            workload.phase("inlined", rounds -> holder(rounds * 1000));
            Workload.prove(deadBranches == 0, "the dead branch ran");
        });
    }
}
