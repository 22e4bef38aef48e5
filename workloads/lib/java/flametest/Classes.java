package flametest;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;

/** A class loader of its own for one class, as a plug-in has. The class can use only what is public. */
public final class Classes extends ClassLoader {
    private Classes() {
    }

    /** The class file of one of the case's classes. */
    public static byte[] bytesOf(String name) throws IOException {
        return Files.readAllBytes(Paths.get(Options.PROGRAM + ".files", name + ".class"));
    }

    /** A class file with a name in it replaced by another of the same length, in ASCII. */
    public static byte[] renamed(byte[] bytes, String from, String to) {
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        Workload.prove(from.length() == to.length() && text.contains(from), "cannot rename " + from + " to " + to);
        return text.replace(from, to).getBytes(StandardCharsets.ISO_8859_1);
    }

    /** Defines a public class that implements Work in a new loader, and makes an object of it. */
    public static Workload.Work loadAlone(byte[] bytes) throws ReflectiveOperationException {
        return (Workload.Work) new Classes().defineClass(null, bytes, 0, bytes.length).getConstructor().newInstance();
    }
}
