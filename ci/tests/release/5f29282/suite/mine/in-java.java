import flametest.Workload;

final class Main {
    private static long sink;

    static void stir(long rounds) {
        for (long i = rounds * 1000; i > 0; i--) {
            sink += i;
        }
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            Workload.prove(sink == 0, "it has worked before the gate");
            workload.fact("answer", 42);
            workload.progress();
            workload.phase("work", 1, Main::stir);
        });
    }
}
