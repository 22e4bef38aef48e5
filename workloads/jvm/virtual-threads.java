// A virtual thread works, parks deep in its stack, and works again. When it resumes, the JVM brings
// back only the innermost frames from the heap, below a return barrier. A mistaken profiler walks on
// through the barrier, and shows that part directly below the carrier's frames.
// since: 21
// jvm: "${plain[@]}" -Djdk.virtualThreadScheduler.parallelism=1 -Djdk.virtualThreadScheduler.maxPoolSize=1
import flametest.Workload;
import java.util.concurrent.FutureTask;

final class Main {
    private static final int DEPTH = 30;

    static void spinBeforeParking(long rounds) {
        Workload.spin(rounds);
    }

    static void spinAfterParking(long rounds) {
        Workload.spin(rounds);
    }

    static Thread findCarrier() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getClass().getName().endsWith(".CarrierThread")).findAny().get();
    }

    static void descend(Workload workload, int depth) throws Exception {
        if (depth > 1) {
            descend(workload, depth - 1);
            return;
        }
        // There is one carrier, so the other can end only once this thread has left it.
        Thread.startVirtualThread(Thread::yield).join();
        workload.phase("resumed", 1, findCarrier(), Main::spinAfterParking);
    }

    static Void virtualRoot(Workload workload) throws Exception {
        Workload.prove(Thread.currentThread().isVirtual(), "this is no virtual thread");
        workload.phase("fresh", 1, findCarrier(), Main::spinBeforeParking);
        descend(workload, DEPTH);
        return null;
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            FutureTask<Void> task = new FutureTask<>(() -> virtualRoot(workload));
            Thread.startVirtualThread(task);
            task.get();
        });
    }
}
