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

    static int printAndCount(List<String> lines) {
        lines.forEach(System.err::println);
        return lines.size();
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            VmLog log = new VmLog();
            // JDK 8 earns warnings of its own as it starts.
            int excused = System.getProperty("java.version").startsWith("1.") ? log.lines("WARNING").size() : 0;
            workload.gate();
            workload.runThread(() -> workload.phase("checked", Late::spinUnderChecks));
            workload.fact("careless_calls", printAndCount(log.lines("WARNING")) - excused);
            workload.fact("replaced_handlers", printAndCount(log.lines("Warning: SIG")));
        });
    }
}
