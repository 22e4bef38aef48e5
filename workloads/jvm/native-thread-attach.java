// A thread of C code, older than the profiler, joins the JVM. The JVM then stores the thread in a slot
// of pthread_setspecific, which is half written for one instruction. The thread lingers at each
// instruction of that call, so that a race of a nanosecond happens in every run.
// processor: x86_64
// part native.so:
import flametest.Workload;

final class Main {
    private static Workload workload;

    static native void startGuest();

    /** Returns what went wrong, or null. */
    static native String letGuestJoin(long lingerNs);

    static native int slowInstructions();

    static void spinAsGuest(long rounds) {
        Workload.spin(rounds);
    }

    static void workAsGuest() throws Exception {
        workload.phase("guest", Main::spinAsGuest);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, started -> {
            workload = started;
            System.load(Workload.part("native.so"));
            startGuest();
            workload.gate();
            String harm = letGuestJoin(workload.periodNs() * 5 / 2);
            if (harm != null) {
                Workload.harmed(harm);
            } else if (slowInstructions() == 0) {
                Workload.skip("the thread was not stepped through pthread_setspecific");
            }
        });
    }
}
