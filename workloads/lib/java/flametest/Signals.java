package flametest;

import java.lang.reflect.Proxy;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The program's own handlers for the signals that profilers use. */
public final class Signals {
    private static final String[] NAMES = {"PROF", "VTALRM", "ALRM", "TRAP"};
    private static final int MOST_SECONDS_TO_ARRIVE = 5;

    private final Semaphore arrivals = new Semaphore(0);
    // By reflection, since javac warns of each use of this class.
    private final Class<?> signalType = Class.forName("sun.misc.Signal");

    /** Installs them. */
    public Signals() throws ReflectiveOperationException {
        Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
        Object handler = Proxy.newProxyInstance(null, new Class<?>[] {handlerType}, (proxy, method, arguments) -> {
            arrivals.release();
            return null;
        });
        for (String name : NAMES) {
            signalType.getMethod("handle", signalType, handlerType).invoke(null, signal(name), handler);
        }
    }

    /** Reports those that came unasked as foreign_signals. Then raises each, and reports lost_signals. */
    public void report(Workload workload) throws Exception {
        workload.fact("foreign_signals", arrivals.drainPermits());
        for (String name : NAMES) {
            signalType.getMethod("raise", signalType).invoke(null, signal(name));
            boolean hasArrived = false;
            for (int second = 0; second < MOST_SECONDS_TO_ARRIVE && !hasArrived; second++) {
                workload.progress();
                hasArrived = arrivals.tryAcquire(1, TimeUnit.SECONDS);
            }
            workload.fact("lost_signals", hasArrived ? 0 : 1);
        }
    }

    private Object signal(String name) throws ReflectiveOperationException {
        return signalType.getConstructor(String.class).newInstance(name);
    }
}
