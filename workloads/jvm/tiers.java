// One stack has a frame of each kind: compiled quickly with counters, interpreted, and optimised.
// jvm: -Xbatch -XX:-UseOnStackReplacement '-XX:CompileCommand=compileonly,Main::compiled*'
// jvm: '-XX:CompileCommand=dontinline,*::*' -XX:Tier4InvocationThreshold=20000 -XX:Tier4CompileThreshold=20000
// jvm: "${logged[@]}"
import flametest.VmLog;
import flametest.Workload;

final class Main {
    private static final int CALLS_UNTIL_COMPILED = 600;
    private static final int CALLS_UNTIL_OPTIMISED = 30000;
    private static long sink;

    static void compiledFully(long steps) {
        long value = steps;
        for (long left = steps; left > 0; left--) {
            value = value * 31 + left;
        }
        sink = value;
    }

    static void interpreted(long steps) {
        compiledFully(steps);
    }

    static void compiledQuickly(long steps) {
        interpreted(steps);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            VmLog log = new VmLog();
            for (int i = 0; i < CALLS_UNTIL_OPTIMISED; i++) {
                compiledFully(50);
            }
            for (int i = 0; i < CALLS_UNTIL_COMPILED; i++) {
                compiledQuickly(50);
            }
            workload.gate();
            workload.phase("tiers", rounds -> compiledQuickly(rounds * 1000));
            Workload.prove(log.tier("Main::compiledQuickly") == 3 && log.tier("Main::interpreted") == 0
                    && log.tier("Main::compiledFully") == 4, "the methods are in other tiers");
        });
    }
}
