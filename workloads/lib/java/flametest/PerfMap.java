package flametest;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.nio.file.Paths;
import javax.management.JMException;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** What `jcmd PID Compiler.perfmap` does, for a profiler that stops before the JVM exits. */
final class PerfMap {
    private PerfMap() {
    }

    static Path pathOf(long pid) {
        return Paths.get("/tmp/perf-" + pid + ".map");
    }

    /** Before JDK 16 there is no such command, and the case is skipped. */
    static void writeIfAsked() throws JMException {
        if (!Boolean.getBoolean("flametest.perfmap")) {
            return;
        }
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
        for (MBeanOperationInfo operation : server.getMBeanInfo(commands).getOperations()) {
            if (!operation.getName().equals("compilerPerfmap")) {
                continue;
            }
            boolean takesFileName = operation.getSignature().length > 0;
            server.invoke(commands, operation.getName(), takesFileName ? new Object[] {new String[0]} : null,
                    takesFileName ? new String[] {String[].class.getName()} : null);
            return;
        }
        Workload.skip("the adapter asks for a perf map, which a JVM before 16 cannot write");
    }
}
