// A compiled method relies on a class having no subclass. Its callee loads one, and then works. The JVM
// throws the code away, and points the waiting frame's return address at a handler.
// jvm: "${plain[@]}" "${logged[@]}"
import flametest.VmLog;
import flametest.Workload;

final class Main {
    static class Base {
        void step() {
        }
    }

    static final class Surprise extends Base {
        @Override
        void step() {
        }
    }

    static void spinBelowStaleFrame(long rounds) {
        Workload.spin(rounds);
    }

    static void loadAndWork(Workload workload, VmLog log) throws Exception {
        long before = log.deoptimisations("Main::speculate");
        Class.forName("Main$Surprise");
        Workload.prove(log.deoptimisations("Main::speculate") > before, "the caller's code was kept");
        workload.phase("stale", Main::spinBelowStaleFrame);
    }

    static void speculate(Base base, Workload workload, VmLog log) throws Exception {
        base.step();
        loadAndWork(workload, log);
    }

    static void enter(Workload workload, VmLog log) throws Exception {
        speculate(new Base(), workload, log);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            VmLog log = new VmLog();
            workload.gate();
            enter(workload, log);
        });
    }
}
