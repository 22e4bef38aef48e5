// An interpreted method calls a tiny one in a tight loop, so many samples land while the interpreter
// is building a frame. Their caller is compiled, so that any profiler can name it.
// jvm: -Xcomp -XX:TieredStopAtLevel=1 -XX:CompileCommand=compileonly,Main::compiledCaller
// jvm: '-XX:CompileCommand=compileonly,flametest.*::*' '-XX:CompileCommand=dontinline,*::*'
import flametest.Workload;

final class Main {
    private static int sink;

    static int tiny(int value) {
        return value + 1;
    }

    static void callOften(long rounds) {
        for (long i = rounds * 20; i > 0; i--) {
            sink = tiny(tiny(sink));
        }
    }

    static void interpretedCaller(long rounds) {
        callOften(rounds);
    }

    static void compiledCaller(long rounds) {
        interpretedCaller(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            workload.phase("calls", Main::compiledCaller);
        });
    }
}
