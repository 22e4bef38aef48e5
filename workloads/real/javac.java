// The JDK's compiler compiles the workload library, from a cold start and with the JVM's usual tiers. It
// loads a thousand classes, and runs interpreted, compiled and deoptimised code. Each class file must be
// the one that the same compiler made, with no profiler, when this case was built.
// jvm: '-XX:CompileCommand=dontinline,Main::*' "${logged[@]}"
// then: mkdir "$out.files/sources" && cp "$language"/flametest/*.java "$out.files/sources"
import flametest.VmLog;
import flametest.Workload;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.tools.ToolProvider;

final class Main {
    private static final Path FILES = Paths.get(System.getProperty("java.class.path"));

    static void compile(Path folder) throws IOException {
        List<String> words = new ArrayList<>(Arrays.asList("-g", "-encoding", "UTF-8", "-proc:none",
                "-XDstringConcat=inline", "-d", folder.toString()));
        for (File source : FILES.resolve("sources").toFile().listFiles()) {
            words.add(source.getPath());
        }
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, null, words.toArray(new String[0]));
        if (status != 0) {
            Workload.harmed("javac ended with status " + status);
        }
        for (File known : FILES.resolve("flametest").toFile().listFiles()) {
            Path made = folder.resolve("flametest").resolve(known.getName());
            if (!Arrays.equals(Files.readAllBytes(made), Files.readAllBytes(known.toPath()))) {
                Workload.harmed("javac made another " + known.getName() + " than it does with no profiler");
            }
            Files.delete(made);
        }
    }

    static void compileOften(Path folder, long rounds) throws IOException {
        for (long left = rounds; left > 0; left--) {
            compile(folder);
        }
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            VmLog log = new VmLog();
            Path folder = Files.createDirectories(workload.scratch("classes"));
            // A perf map can name the driver only if it is compiled. The second wait is for the compiler to finish.
            for (int wait = 0; wait < 2; wait += log.tier("Main::compileOften") > 0 ? 1 : 0) {
                for (int i = 0; i < 100; i++) {
                    compileOften(folder, 0);
                }
                Thread.sleep(10);
            }
            workload.gate();
            workload.phase("compiling", rounds -> compileOften(folder, rounds));
        });
    }
}
