// The method main returns, and the launcher waits in DestroyJavaVM while another thread does the work.
import flametest.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;

final class Main {
    static void spinAfterMainReturned(long rounds) {
        Workload.spin(rounds);
    }

    static void outlive(Thread main, String[] arguments) {
        try {
            Workload.run(arguments, workload -> {
                main.join();
                workload.gate();
                workload.phase("orphaned", Main::spinAfterMainReturned);
            });
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    public static void main(String[] arguments) throws Exception {
        Thread main = Thread.currentThread();
        new Thread(() -> outlive(main, arguments)).start();
    }
}
