// The JVM checks every call of JNI, as it does in many test suites. It aborts at a wrong one, and warns of
// a careless one. A class and a thread come after the gate, so that an agent's hooks run.
// jvm: "${plain[@]}" -Xcheck:jni "${logged[@]}"
import flametest.VmLog;
import flametest.Workload;
import java.util.List;

final class Main {
    static final class Late {
        static void spinUnderChecks(long rounds) {
            Workload.spin(rounds);
        }
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            VmLog log = new VmLog();
            workload.gate();
            workload.runThread(() -> workload.phase("checked", Late::spinUnderChecks));
            List<String> warnings = log.lines("WARNING");
            warnings.addAll(log.lines("Warning:"));
            warnings.forEach(System.err::println);
            workload.fact("warnings", warnings.size());
        });
    }
}
