// The JVM checks every call of JNI, as it does in many test suites. It aborts at a wrong one, and warns of
// a careless one. A class and a thread come after the gate, so that an agent's hooks run.
// jvm: "${plain[@]}" -Xcheck:jni "${logged[@]}" -XX:-PrintCompilation -XX:+DisplayVMOutput
import flametest.VmLog;
import flametest.Workload;

final class Main {
    static final class Late {
        static void spinUnderChecks(long rounds) {
            Workload.spin(rounds);
        }
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            VmLog log = new VmLog();
            // JDK 8 earns warnings of its own as it starts.
            int excused = System.getProperty("java.version").startsWith("1.") ? log.lines("WARNING").size() : 0;
            workload.gate();
            workload.runThread(() -> workload.phase("checked", Late::spinUnderChecks));
            workload.fact("careless_calls", log.lines("WARNING").size() - excused);
            workload.fact("replaced_handlers", log.lines("Warning: SIG").size());
        });
    }
}
