// A JVM has loaded thousands of libraries when the profiler attaches, as one does that unpacks a library
// for each plug-in. They all lie below the JVM's own in its memory map. It then packs and unpacks a file
// with the JDK's zlib, and must get back what it put in.
// part native.so: -s -nostartfiles -Wl,-z,noseparate-code,-z,norelro
import flametest.Classes;
import flametest.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

final class Main {
    private static final int LIBRARIES = 2100;

    static void loadLibraries(Workload workload) throws IOException {
        byte[] library = Files.readAllBytes(Paths.get(Workload.part("native.so")));
        Path folder = Files.createDirectories(workload.scratch("libraries"));
        for (int i = 0; i < LIBRARIES; i++) {
            System.load(Files.write(folder.resolve(i + ".so"), library).toAbsolutePath().toString());
            workload.progress();
        }
    }

    // Arrays.equals is interpreted here, and would take a tenth of the time.
    static boolean areEqual(byte[] first, byte[] second) {
        for (int i = 0; i < first.length; i++) {
            if (first[i] != second[i]) {
                return false;
            }
        }
        return true;
    }

    static void packAndUnpack(byte[] text, long rounds) throws DataFormatException {
        byte[] packed = new byte[text.length];
        byte[] unpacked = new byte[text.length];
        for (long left = rounds; left > 0; left--) {
            Deflater deflater = new Deflater();
            deflater.setInput(text);
            deflater.finish();
            Inflater inflater = new Inflater();
            inflater.setInput(packed, 0, deflater.deflate(packed));
            inflater.inflate(unpacked);
            if (!inflater.finished() || !areEqual(text, unpacked)) {
                Workload.harmed("zlib gave back another text than it was given");
            }
            deflater.end();
            inflater.end();
        }
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            byte[] text = Classes.bytesOf("flametest/Workload");
            packAndUnpack(text, 1);
            loadLibraries(workload);
            workload.gate();
            workload.phase("packing", rounds -> packAndUnpack(text, rounds));
        });
    }
}
