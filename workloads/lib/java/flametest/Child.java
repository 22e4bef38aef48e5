package flametest;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;

/** The same case in another JVM. It prints what it did, and then lives until its input ends. */
final class Child {
    private static final String ROLE_VARIABLE = "FLAMETEST_JVM_ROLE";
    static final String ROLE = System.getenv(ROLE_VARIABLE) == null ? "main" : System.getenv(ROLE_VARIABLE);

    // A JVM and its agents print there too.
    private static final String WORK = "flametest work: ";
    private static final String DONE = "flametest done: ";

    private final Process process;

    Child(String role, Options options) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Options.PROGRAM, "--cpu-ms=" + options.number("--cpu-ms"),
                "--warmup-ms=" + options.number("--warmup-ms"), "--hz=" + options.number("--hz"),
                "--progress=" + options.path("--progress", "/dev/null"));
        builder.environment().put(ROLE_VARIABLE, role);
        process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    }

    static void reportIfChild(Truth truth) throws IOException {
        if (ROLE.equals("main")) {
            return;
        }
        for (String line : truth.work()) {
            System.out.println(WORK + line);
        }
        System.out.println(DONE + ThisProcess.PID);
        System.in.read();
    }

    /** Adds the child's work to the truth, and returns its pid. */
    long awaitWork(Truth truth) throws IOException, InterruptedException {
        BufferedReader lines =
                new BufferedReader(new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.startsWith(DONE)) {
                return Long.parseLong(line.substring(DONE.length()));
            } else if (line.startsWith(WORK)) {
                truth.addWork(line.substring(WORK.length()));
            }
        }
        Workload.harmed("a child ended with status " + process.waitFor() + " before its work was done");
        return 0;
    }

    void release() throws IOException, InterruptedException {
        process.getOutputStream().close();
        process.waitFor();
    }
}
