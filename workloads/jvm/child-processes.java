// The JVM starts other programs while it is sampled. Each must print and return what it always does,
// and none may inherit a timer that kills it.
import flametest.Workload;
import java.io.BufferedReader;
import java.io.InputStreamReader;

final class Main {
    private static final int CHILDREN = 12;
    private static final int STATUS = 3;
    // It counts for some milliseconds, which is time enough for a signal.
    private static final String SCRIPT = "i=0; while [ $i -lt 4000 ]; do i=$((i+1)); done; echo $i; exit " + STATUS;

    static void spinAfterChildren(long rounds) {
        Workload.spin(rounds);
    }

    static void runChild() throws Exception {
        Process child = new ProcessBuilder("/bin/sh", "-c", SCRIPT).start();
        try (BufferedReader output = new BufferedReader(new InputStreamReader(child.getInputStream()))) {
            String line = output.readLine();
            if (child.waitFor() != STATUS || !"4000".equals(line)) {
                Workload.harmed("a child printed " + line + " and ended with status " + child.exitValue());
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            for (int i = 0; i < CHILDREN; i++) {
                runChild();
                workload.progress();
            }
            workload.phase("afterwards", Main::spinAfterChildren);
        });
    }
}
