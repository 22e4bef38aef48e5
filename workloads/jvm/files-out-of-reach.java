// The JVM loads a library while its root is a folder that holds nothing else. So the path of the
// profiler's own library leads nowhere, as when an agent unpacks it and deletes it. Then a thread starts.
// part native.so:
// part plugin.so:
import flametest.Workload;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

final class Main {
    static native boolean enterJail(String folder);

    static native boolean leaveJail();

    static void spinInLaterThread(long rounds) {
        Workload.spin(rounds);
    }

    static void loadWhileShutIn(Path jail, File outside) {
        if (!enterJail(jail.toString())) {
            Workload.skip("chroot is not allowed here");
        }
        boolean wasShutIn = !outside.exists();
        try {
            System.load("/plugin.so");
        } finally {
            Workload.prove(leaveJail(), "the old root is lost");
        }
        Workload.prove(wasShutIn, "the program was still in reach");
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            Path library = Paths.get(Workload.part("native.so"));
            Path jail = Files.createDirectories(workload.scratch("jail"));
            try {
                System.load(Files.copy(library, workload.scratch("native.so")).toString());
            } catch (UnsatisfiedLinkError error) {
                Workload.skip("set TMPDIR to a folder that can hold programs: " + error.getMessage());
            }
            Files.copy(Paths.get(Workload.part("plugin.so")), jail.resolve("plugin.so"));
            workload.gate();
            loadWhileShutIn(jail, library.toFile());
            workload.thread("later", () -> workload.phase("later", Main::spinInLaterThread));
        });
    }
}
