// The control: the main thread burns CPU three calls deep.
import flametest.Workload;

final class Main {
    private static long sink;

    static void chainLeaf(long rounds) {
        for (long i = rounds * 1000; i > 0; i--) {
            sink += i;
        }
    }

    static void chainMiddle(long rounds) {
        chainLeaf(rounds);
    }

    static void chainTop(long rounds) {
        chainMiddle(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            workload.phase("chain", Main::chainTop);
        });
    }
}
