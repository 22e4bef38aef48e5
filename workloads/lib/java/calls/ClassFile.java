import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** As much of a class file as says who calls whom: chapter 4 of the JVM's specification. */
final class ClassFile {
    static final int UTF8 = 1;
    static final int STRING = 8;
    static final int METHOD_HANDLE = 15;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    // The bytes of a constant after its tag.
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    final String name;
    final String source;
    final int access;
    final boolean hasSupertypes;
    final List<String> interfaces = new ArrayList<>();
    final int[] constants; // where each is, after its tag; 0 for none
    final List<Method> methods = new ArrayList<>();
    final List<int[]> bootstraps = new ArrayList<>(); // the constants of each one's arguments
    private final ByteBuffer bytes;

    /** Its code is empty if it is native or abstract. */
    static final class Method {
        int access;
        String name;
        ByteBuffer code = ByteBuffer.allocate(0);
        final TreeMap<Integer, Integer> lines = new TreeMap<>(); // from a place in the code

        int lineAt(int place) {
            return lines.floorKey(place) == null ? 0 : lines.floorEntry(place).getValue();
        }
    }

    ClassFile(byte[] content) throws IOException {
        bytes = ByteBuffer.wrap(content, 8, content.length - 8);
        constants = new int[next(bytes)];
        for (int i = 1; i < constants.length; i++) {
            int tag = bytes.get();
            constants[i] = bytes.position();
            skip(bytes, SIZES[tag] + (tag == UTF8 ? word(i, 0) : 0));
            i += tag == LONG || tag == DOUBLE ? 1 : 0;
        }
        access = next(bytes);
        name = text(word(next(bytes), 0));
        int parent = next(bytes);
        for (int left = next(bytes); left > 0; left--) {
            interfaces.add(text(word(next(bytes), 0)));
        }
        hasSupertypes = !interfaces.isEmpty() || parent == 0 || !text(word(parent, 0)).equals("java/lang/Object");
        for (int fields = next(bytes); fields > 0; fields--) {
            skip(bytes, 6);
            attributes(bytes);
        }
        for (int left = next(bytes); left > 0; left--) {
            methods.add(readMethod());
        }
        Map<String, ByteBuffer> attributes = attributes(bytes);
        source = attributes.containsKey("SourceFile") ? text(next(attributes.get("SourceFile"))) : "";
        ByteBuffer table = attributes.get("BootstrapMethods");
        for (int left = table == null ? 0 : next(table); left > 0; left--) {
            next(table);
            int[] arguments = new int[next(table)];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = next(table);
            }
            bootstraps.add(arguments);
        }
    }

    int tag(int constant) {
        return constants[constant] == 0 ? 0 : bytes.get(constants[constant] - 1);
    }

    /** The two bytes at this offset in a constant. */
    int word(int constant, int offset) {
        return bytes.getChar(constants[constant] + offset);
    }

    String text(int constant) throws IOException {
        return new DataInputStream(new ByteArrayInputStream(bytes.array(), constants[constant],
                2 + word(constant, 0))).readUTF();
    }

    String classOfMember(int constant) throws IOException {
        return text(word(word(constant, 0), 0));
    }

    String nameOfMember(int constant) throws IOException {
        return text(word(word(constant, 2), 0));
    }

    String typeOfMember(int constant) throws IOException {
        return text(word(word(constant, 2), 2));
    }

    private static int next(ByteBuffer from) {
        return from.getChar();
    }

    private static ByteBuffer skip(ByteBuffer from, int length) {
        byte[] part = new byte[length];
        from.get(part);
        return ByteBuffer.wrap(part);
    }

    private Map<String, ByteBuffer> attributes(ByteBuffer from) throws IOException {
        Map<String, ByteBuffer> found = new HashMap<>();
        for (int left = next(from); left > 0; left--) {
            found.put(text(next(from)), skip(from, from.getInt()));
        }
        return found;
    }

    private Method readMethod() throws IOException {
        Method method = new Method();
        method.access = next(bytes);
        method.name = text(next(bytes));
        next(bytes);
        ByteBuffer code = attributes(bytes).get("Code");
        if (code == null) {
            return method;
        }
        skip(code, 4);
        method.code = skip(code, code.getInt());
        skip(code, 8 * next(code));
        ByteBuffer table = attributes(code).get("LineNumberTable");
        for (int left = table == null ? 0 : next(table); left > 0; left--) {
            method.lines.put(next(table), next(table));
        }
        return method;
    }
}
