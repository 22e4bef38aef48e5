// The JVM's own "VM Thread" collects garbage, for as much CPU time as the main thread used before, so
// one phase measures both. It is older than a profiler's hooks, and no event of JVMTI announces it.
import flametest.Workload;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;

final class Main {
    static void spinInMain(long rounds) {
        Workload.spin(rounds);
    }

    static String firstLine(File task, String name) throws Exception {
        return Files.readAllLines(new File(task, name).toPath()).get(0);
    }

    static File findCollector() throws Exception {
        for (File task : new File("/proc/self/task").listFiles()) {
            try {
                if (firstLine(task, "comm").equals("VM Thread")) {
                    return task;
                }
            } catch (IOException ended) {
                continue;
            }
        }
        Workload.skip("this JVM does not tell the kernel the names of its threads");
        return null;
    }

    static long cpuNs(File task) throws Exception {
        return Long.parseLong(firstLine(task, "schedstat").split(" ")[0]);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            File collector = findCollector();
            if (!new File(collector, "schedstat").exists() || cpuNs(collector) == 0) {
                Workload.skip("the kernel does not give a thread's CPU time in schedstat");
            }
            workload.gate();
            workload.phase("each", Main::spinInMain);
            for (long startNs = cpuNs(collector); cpuNs(collector) - startNs < workload.phaseNs();) {
                System.gc();
                workload.progress();
            }
        });
    }
}
