// Java calls C through JNI, and C calls back into Java, which spins. The JVM's own walk jumps from
// one Java part to the other, over the C frames.
// part native.so:
import flametest.Workload;

final class Main {
    private static long sink;

    static native void goNative(long rounds);

    static void spinInCallback(long rounds) {
        for (long i = rounds * 1000; i > 0; i--) {
            sink += i;
        }
    }

    static void callOut(long rounds) {
        goNative(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            System.load(Workload.part("native.so"));
            workload.gate();
            workload.phase("callback", Main::callOut);
        });
    }
}
