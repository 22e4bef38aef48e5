package flametest;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** What the case did, and its JSON. */
final class Truth {
    enum Status {
        OK(0), HARMED(1), SKIP(77), BROKEN(99);

        final int exitCode;

        Status(int exitCode) {
            this.exitCode = exitCode;
        }
    }

    private final long seed;
    private final StringJoiner processes = new StringJoiner(", ", "[", "]");
    private final Map<String, Long> phases = new LinkedHashMap<>();
    private final Map<String, Long> wallOfPhases = new LinkedHashMap<>();
    private final Map<String, Long> facts = new LinkedHashMap<>();
    private final Map<String, String> times = new LinkedHashMap<>();
    private String lifetime;
    private long warmUpNs;
    private Status status = Status.OK;
    private String reason = "";

    Truth(long seed) {
        this.seed = seed;
    }

    synchronized void addProcess(String role, long pid) {
        processes.add("{\"role\": " + quote(role) + ", \"pid\": " + pid + "}");
    }

    synchronized void addPhase(String name, long cpuNs, long wallNs) {
        phases.put(name, phases.getOrDefault(name, 0L) + cpuNs);
        wallOfPhases.put(name, wallOfPhases.getOrDefault(name, 0L) + wallNs);
    }

    synchronized void setLifetime(long cpuNs, long wallNs) {
        lifetime = "{\"cpu_ns\": " + cpuNs + ", \"wall_ns\": " + wallNs + "}";
    }

    synchronized void addFact(String name, long amount) {
        facts.put(name, facts.getOrDefault(name, 0L) + amount);
    }

    synchronized void addWarmUp(long cpuNs) {
        warmUpNs += cpuNs;
    }

    synchronized void mark(String moment) {
        times.put(moment, "{\"real_ns\": " + System.currentTimeMillis() * 1_000_000
                + ", \"monotonic_ns\": " + System.nanoTime() + "}");
    }

    synchronized void markOnce(String moment) {
        if (!has(moment)) {
            mark(moment);
        }
    }

    synchronized boolean has(String moment) {
        return times.containsKey(moment);
    }

    /** What a child did, in lines for its parent's {@link #addWork}. */
    synchronized List<String> work() {
        List<String> lines = new ArrayList<>();
        lines.add("warm-up " + warmUpNs);
        for (Map.Entry<String, Long> phase : phases.entrySet()) {
            lines.add("phase " + phase.getValue() + " " + wallOfPhases.get(phase.getKey()) + " " + phase.getKey());
        }
        return lines;
    }

    void addWork(String line) {
        String[] words = line.split(" ", 4);
        if (words[0].equals("phase")) {
            addPhase(words[3], Long.parseLong(words[1]), Long.parseLong(words[2]));
        } else {
            addWarmUp(Long.parseLong(words[1]));
        }
    }

    /** The first ending counts, since others may follow from it. */
    synchronized void end(Status how, String why) {
        if (status == Status.OK) {
            status = how;
            reason = why;
        }
    }

    synchronized Status status() {
        return status;
    }

    synchronized String summary() {
        return Options.CASE + ": " + statusName() + (reason.isEmpty() ? "" : ": " + reason);
    }

    synchronized String toJson() {
        StringJoiner list = new StringJoiner(", ", "[", "]");
        for (Map.Entry<String, Long> phase : phases.entrySet()) {
            list.add("{\"name\": " + quote(phase.getKey()) + ", \"cpu_ns\": " + phase.getValue()
                    + ", \"wall_ns\": " + wallOfPhases.get(phase.getKey()) + "}");
        }
        return "{\"version\": 1, \"case\": " + quote(Options.CASE) + ", \"seed\": " + seed
                + ", \"runtime_version\": " + quote(javaVersion())
                + ", \"status\": " + quote(statusName()) + ", \"reason\": " + quote(reason)
                + ",\n \"processes\": " + processes
                + (has("work_ended") ? ",\n \"times\": " + object(times) : "")
                + ",\n \"lifetime\": " + lifetime
                + ",\n \"warmup_ns\": " + warmUpNs + ", \"phases\": " + list
                + ", \"facts\": " + object(facts) + "}\n";
    }

    // JDK 8.0.472 calls itself 1.8.0_472.
    private static String javaVersion() {
        String version = System.getProperty("java.version");
        return version.startsWith("1.") ? version.substring("1.".length()).replace('_', '.') : version;
    }

    private String statusName() {
        return status.name().toLowerCase(Locale.ROOT);
    }

    private static String object(Map<String, ?> members) {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (Map.Entry<String, ?> member : members.entrySet()) {
            text.add(quote(member.getKey()) + ": " + member.getValue());
        }
        return text.toString();
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : text.toCharArray()) {
            quoted.append(c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : String.valueOf(c));
        }
        return quoted.append('"').toString();
    }
}
