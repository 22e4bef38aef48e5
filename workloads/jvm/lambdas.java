// A lambda that captures a value, and a method reference in a stream. Each is called through a class that
// the JVM generates, with a number or an address in its name.
import flametest.Workload;
import java.util.stream.LongStream;

final class Main {
    static void spinInLambda(long rounds) {
        Workload.spin(rounds);
    }

    static void spinInStream(long rounds) {
        Workload.spin(rounds);
    }

    static void applyLambda(long rounds) {
        Runnable capturing = () -> spinInLambda(rounds);
        capturing.run();
    }

    static void runStream(long rounds) {
        LongStream.of(rounds).map(Math::abs).forEach(Main::spinInStream);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            applyLambda(1);
            runStream(1);
            workload.gate();
            workload.phase("lambda", Main::applyLambda);
            workload.phase("stream", Main::runStream);
        });
    }
}
