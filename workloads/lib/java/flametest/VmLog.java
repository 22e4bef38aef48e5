package flametest;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What the JVM has printed, for proofs of what it compiled. The case's `jvm` line needs "${logged[@]}".
 * Open it first of all, since that removes the file.
 */
public final class VmLog {
    private final InputStream file;
    private final ByteArrayOutputStream text = new ByteArrayOutputStream();

    public VmLog() throws IOException {
        File path = new File("/tmp/flametest-jvm-pid" + ThisProcess.PID + ".log");
        file = new FileInputStream(path);
        path.delete();
    }

    /** The lines so far that hold this text. */
    public List<String> lines(String part) throws IOException {
        byte[] block = new byte[1 << 16];
        for (int size = file.read(block); size > 0; size = file.read(block)) {
            text.write(block, 0, size);
        }
        List<String> found = new ArrayList<>();
        for (String line : text.toString("ISO-8859-1").split("\n")) {
            if (line.contains(part)) {
                found.add(line);
            }
        }
        return found;
    }

    /** The tier of the latest code of a method such as "Main::spin": 4 if optimised, and 0 if there is none. */
    public int tier(String method) throws IOException {
        int tier = 0;
        for (String line : lines(" " + method + " (")) {
            if (line.endsWith("bytes)")) {
                // The time, the compilation's number, flags, and in a tiered JVM the tier.
                List<String> words = Arrays.asList(line.substring(0, line.indexOf(method)).trim().split(" +"));
                String last = words.get(words.size() - 1);
                tier = words.size() > 2 && Character.isDigit(last.charAt(0)) ? Integer.parseInt(last) : 4;
            }
        }
        return tier;
    }

    /** How often a method's code was thrown away. */
    public long deoptimisations(String method) throws IOException {
        return lines(" " + method + " (").stream().filter(line -> line.contains("made not entrant")).count();
    }
}
