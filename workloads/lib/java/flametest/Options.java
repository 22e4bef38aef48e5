package flametest;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The command line of a workload. */
final class Options {
    // The builder's launcher sets these.
    static final String CASE = System.getProperty("flametest.case", "unnamed/case");
    static final String PROGRAM = System.getProperty("flametest.program", "workload");

    private static final int BAD_USAGE = 2;
    private static final List<String> NUMBERS = Arrays.asList("--cpu-ms", "--warmup-ms", "--hz", "--seed");
    private static final List<String> PATHS =
            Arrays.asList("--truth", "--scratch", "--gate-out", "--gate-in", "--progress");

    private final Map<String, String> values = new HashMap<>();

    Options(String[] arguments) {
        values.put("--cpu-ms", "500");
        values.put("--warmup-ms", "0");
        values.put("--hz", "997");
        values.put("--seed", "1");
        for (int i = 0; i < arguments.length; i++) {
            String[] halves = arguments[i].split("=", 2);
            String name = halves[0];
            if (name.equals("--help")) {
                System.out.println("The workload of flametest's case " + CASE + ".\nOptions: "
                        + String.join(", ", NUMBERS) + ", " + String.join(", ", PATHS) + ", --wait");
                System.exit(0);
            } else if (name.equals("--wait")) {
                values.put(name, "");
            } else if (!NUMBERS.contains(name) && !PATHS.contains(name)) {
                refuse("there is no option " + name);
            } else if (halves.length == 1 && i + 1 == arguments.length) {
                refuse(name + " takes a value");
            } else {
                values.put(name, halves.length == 2 ? halves[1] : arguments[++i]);
            }
        }
        for (String name : NUMBERS) {
            number(name);
        }
        if (number("--cpu-ms") == 0 || number("--hz") == 0) {
            refuse("--cpu-ms and --hz start at 1");
        }
    }

    private static void refuse(String why) {
        System.err.println(why + "\nSee '" + PROGRAM + " --help'.");
        System.exit(BAD_USAGE);
    }

    boolean has(String name) {
        return values.containsKey(name);
    }

    String path(String name, String otherwise) {
        return values.getOrDefault(name, otherwise);
    }

    long number(String name) {
        try {
            return Long.parseUnsignedLong(values.get(name));
        } catch (NumberFormatException error) {
            refuse(name + " takes a whole number");
            throw error;
        }
    }
}
