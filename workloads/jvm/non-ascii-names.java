// Methods with names outside ASCII. The JVM keeps names in modified UTF-8, in which a character beyond
// U+FFFF is two surrogates of three bytes each. That is not valid UTF-8.
import flametest.Workload;

final class Main {
    static void spin𠮷(long rounds) {
        Workload.spin(rounds);
    }

    static void 計算(long rounds) {
        spin𠮷(rounds);
    }

    static void größe(long rounds) {
        計算(rounds);
    }

    static void enter(long rounds) {
        größe(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            workload.phase("names", Main::enter);
        });
    }
}
