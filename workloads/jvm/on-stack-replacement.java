// A method is called once, and its loop is hot. So the JVM replaces the interpreter's frame with one
// of code that is entered in the middle of the method. A second call would get ordinary code, so each
// call is to a new copy of the class.
// jvm: -Xbatch -XX:TieredStopAtLevel=1 '-XX:CompileCommand=compileonly,Main*::*'
// jvm: '-XX:CompileCommand=dontinline,*::*' -XX:Tier3BackEdgeThreshold=2000 "${logged[@]}"
import flametest.Classes;
import flametest.VmLog;
import flametest.Workload;
import java.util.ArrayList;
import java.util.List;

final class Main {
    private static final int CALLS_UNTIL_COMPILED = 600;
    // So that no copy's code is unloaded.
    private static final List<Workload.Work> COPIES = new ArrayList<>();

    public static final class Loop implements Workload.Work {
        private long sink;

        public void run(long rounds) {
            for (long left = rounds * 1000; left > 0; left--) {
                sink += left;
            }
        }
    }

    static void callNewCopy(byte[] bytes, long rounds) throws Exception {
        if (rounds > 0) {
            Workload.Work copy = Classes.loadAlone(bytes);
            COPIES.add(copy);
            copy.run(rounds);
        }
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            VmLog log = new VmLog();
            byte[] bytes = Classes.bytesOf("Main$Loop");
            // The caller is compiled once it has seen several copies, so that it relies on none.
            for (int i = 0; i < CALLS_UNTIL_COMPILED; i++) {
                callNewCopy(bytes, i < 3 ? 1 : 0);
            }
            workload.gate();
            workload.phase("loop", rounds -> callNewCopy(bytes, rounds));
            Workload.prove(!log.lines("Main$Loop::run @").isEmpty(), "no frame was replaced");
        });
    }
}
