// A thread overflows its stack and catches the error, again and again. Then it works at the deepest point
// at which it can still make a call. A signal handler has only the JVM's reserve of stack there.
import flametest.Workload;
import java.util.concurrent.FutureTask;

final class Main {
    private static final int STACK_BYTES = 160 << 10;
    private static long overflows;

    static void spinAtEdge(long rounds) {
        Workload.spin(rounds);
    }

    // If the spin overflows too, the next frame up tries it.
    static void overflow(long rounds) {
        try {
            overflow(rounds);
        } catch (StackOverflowError expected) {
            overflows++;
            spinAtEdge(rounds);
        }
    }

    static void overflowAndReturn() {
        try {
            overflowAndReturn();
        } catch (StackOverflowError expected) {
            overflows++;
        }
    }

    static void overflowOften(long rounds) {
        for (long left = rounds; left > 0; left--) {
            overflowAndReturn();
        }
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            spinAtEdge(1);
            workload.gate();
            FutureTask<Void> task = new FutureTask<>(() -> {
                workload.phase("overflows", 0.5, Main::overflowOften);
                workload.phase("edge", Main::overflow);
                return null;
            });
            new Thread(null, task, "shallow", STACK_BYTES).start();
            task.get();
            Workload.prove(overflows > 0, "the stack never overflowed");
        });
    }
}
