package flametest;

import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.io.UncheckedIOException;

/** What /proc says of this process. JDK 8 has no ProcessHandle. */
final class ThisProcess {
    // The last of its pids is that in its own namespace.
    static final long PID = Long.parseLong(after('\t', line("status", "NSpid:")));

    private static final long TICK_NS = 10_000_000;
    private static final int FIRST_TIME_FIELD = 12;
    private static final int TIME_FIELDS = 4;

    private ThisProcess() {
    }

    /** The CPU time of its threads, and of the children that it has waited for. */
    static long cpuNs() {
        String[] fields = after(')', line("stat", "")).split(" ");
        long ticks = 0;
        for (int i = 0; i < TIME_FIELDS; i++) {
            ticks += Long.parseLong(fields[FIRST_TIME_FIELD + i]);
        }
        return ticks * TICK_NS;
    }

    private static String after(char last, String text) {
        return text.substring(text.lastIndexOf(last) + 1);
    }

    private static String line(String file, String start) {
        try (BufferedReader lines = new BufferedReader(new FileReader("/proc/self/" + file))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith(start)) {
                    return line;
                }
            }
            throw new IOException("/proc/self/" + file + " has no line " + start);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
