// A watchdog takes the stacks of all threads a thousand times a second, and so stops the working thread
// at a safepoint each time. It must always find that thread's stack whole.
import flametest.Workload;
import java.util.Arrays;
import java.util.concurrent.Semaphore;

final class Main {
    private static volatile boolean isDone;

    static void spinWhileWatched(long rounds) {
        Workload.spin(rounds);
    }

    static void watch(Thread worker, Semaphore dumps) throws InterruptedException {
        while (!isDone) {
            StackTraceElement[] stack = Thread.getAllStackTraces().get(worker);
            dumps.release();
            if (stack == null || stack.length == 0 || !stack[stack.length - 1].getMethodName().equals("main")) {
                Workload.harmed("a dump gave the main thread the stack " + Arrays.toString(stack));
            }
            Thread.sleep(1);
        }
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            Thread worker = Thread.currentThread();
            Semaphore dumps = new Semaphore(0);
            workload.gate();
            workload.thread("watchdog", () -> watch(worker, dumps));
            dumps.acquire();
            workload.phase("watched", Main::spinWhileWatched);
            isDone = true;
        });
    }
}
