// The JVM exits while daemon threads run, load classes and start more threads. So samples and events
// arrive while the profiler writes its profile and frees its memory.
import flametest.Classes;
import flametest.Workload;
import java.util.concurrent.Semaphore;

final class Main {
    private static final int DAEMONS = 2;

    public static final class Errand implements Workload.Work {
        public void run(long rounds) {
            Workload.spin(rounds);
        }
    }

    static void spinBeforeExit(long rounds) {
        Workload.spin(rounds);
    }

    static void startDaemon(byte[] errand, Semaphore errandsDone) {
        Thread daemon = new Thread(() -> {
            try {
                Classes.loadAlone(errand).run(500);
                startDaemon(errand, errandsDone);
            } catch (Exception error) {
                error.printStackTrace();
                Runtime.getRuntime().halt(1);
            }
            errandsDone.release();
        });
        daemon.setDaemon(true);
        daemon.start();
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            byte[] errand = Classes.bytesOf("Main$Errand");
            workload.gate();
            workload.phase("ordinary", Main::spinBeforeExit);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                Semaphore errandsDone = new Semaphore(0);
                for (int i = 0; i < DAEMONS; i++) {
                    startDaemon(errand, errandsDone);
                }
                errandsDone.acquireUninterruptibly(5 * DAEMONS);
            }));
        });
    }
}
