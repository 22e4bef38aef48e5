// One thread works while others wait in each of Java's ways. To the JVM, the two that wait in the
// kernel for input are RUNNABLE.
import flametest.Workload;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.Selector;
import java.util.concurrent.locks.LockSupport;

final class Main {
    static void spinAmongSleepers(long rounds) {
        Workload.spin(rounds);
    }

    static void waitForEver(Workload.Task waiting) {
        try {
            while (true) {
                waiting.run();
            }
        } catch (Exception error) {
            throw new IllegalStateException(error);
        }
    }

    static Thread startSleeper(Workload.Task waiting) {
        Thread thread = new Thread(() -> waitForEver(waiting));
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void waitInside(Object monitor) throws InterruptedException {
        synchronized (monitor) {
            monitor.wait();
        }
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            Object held = new Object();
            Selector selector = Selector.open();
            Pipe pipe = Pipe.open();
            ByteBuffer buffer = ByteBuffer.allocateDirect(1);
            // So that the sleepers have no classes left to load.
            selector.select(1);
            pipe.sink().write(ByteBuffer.allocate(1));
            pipe.source().read(buffer.duplicate());
            synchronized (held) {
                Thread[] sleepers = {
                    startSleeper(() -> Thread.sleep(Integer.MAX_VALUE)),
                    startSleeper(LockSupport::park),
                    startSleeper(() -> waitInside(new Object())),
                    startSleeper(() -> waitInside(held)),
                    startSleeper(selector::select),
                    startSleeper(() -> pipe.source().read(buffer)),
                };
                workload.gate();
                workload.phase("awake", Main::spinAmongSleepers);
                for (Thread sleeper : sleepers) {
                    Workload.prove(sleeper.isAlive(), "a sleeper has ended");
                }
            }
        });
    }
}
