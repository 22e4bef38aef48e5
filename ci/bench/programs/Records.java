import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Ordinary work for a runtime: it makes records, sorts, prints and parses them, and drops them. */
final class Records {
    public static void main(String[] arguments) {
        Pattern digits = Pattern.compile("\\d+");
        for (long start = System.nanoTime(); System.nanoTime() - start < 4e9;) {
            List<Map.Entry<String, Integer>> items = IntStream.range(0, 5000)
                    .mapToObj(i -> Map.entry("item " + i * 7919 % 10007, i))
                    .sorted(Map.Entry.comparingByKey()).toList();
            Map<String, Integer> byName =
                    items.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
            if (byName.isEmpty() || digits.matcher(items.toString()).results().count() == 0) {
                throw new IllegalStateException("the records were damaged");
            }
        }
    }
}
