import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Prints which stacks a Java workload can have, from its bytecode: Calls FOLDER JVM-OPTION...
 * docs/writing-a-case.md describes the rows. Methods are told apart by name alone.
 */
final class Calls {
    // The stand-ins are code that runs any method, and what the JVM calls from any instruction.
    private static final String HEADER = "compiled\n"
            + "glue\t.*::.*\t.*(_blob|Blob|_call|_Java|[sS]tubs?)\t.*(I2C|C2I|[av]table).*"
            + "\t.*\\$\\$Lambda.*\n"
            + "stand-ins\t.*Interpreter\tStubRoutines.*\t.*[bB]arrier\t.*[cC]ont(inuation)? .*"
            + "\tjava\\.lang\\.(ClassLoader\\.loadClass|invoke\\.MethodHandleNatives\\..*)"
            + "\tjava\\..*(Exception|Error)\\.<init>\t(java|jdk|sun)\\..*\\.<clinit>\n"
            + "own\tMain\\.[^.]+\n";
    private static final List<String> MAKES_CODE = Arrays.asList("defineClass", "defineHiddenClass",
            "flametest/Classes", "defineAnonymousClass", "redefineClasses", "retransformClasses",
            "getSystemJavaCompiler");
    private static final List<String> LISTS_METHODS = Arrays.asList("getMethods", "getDeclaredMethods");
    private static final List<String> MAKES_OBJECTS = Arrays.asList("newProxyInstance", "asInterfaceInstance");
    private static final Pattern OWN_INTERFACE = Pattern.compile("flametest/Workload\\$(Body|Work|Task)");
    private static final List<String> OF_OBJECT = Arrays.asList("toString", "hashCode", "equals", "clone", "finalize");

    private static final int FIRST_JUMP = 0x99;
    private static final int LAST_JUMP = 0xa8;
    private static final int TABLESWITCH = 0xaa;
    private static final int LOOKUPSWITCH = 0xab;
    private static final int INVOKEVIRTUAL = 0xb6;
    private static final int INVOKEINTERFACE = 0xb9;
    private static final int INVOKEDYNAMIC = 0xba;
    private static final int WIDE = 0xc4;
    private static final int IFNULL = 0xc6;
    private static final int IFNONNULL = 0xc7;
    private static final int GOTO_W = 0xc8;
    private static final int IINC = 0x84;
    // The length of each instruction, sixteen opcodes a group; 0 where it varies.
    private static final String LENGTHS = "1111111111111111" + "2323322222111111" + "1111111111111111"
            + "1111112222211111" + "1111111111111111" + "1111111111111111" + "1111111111111111"
            + "1111111111111111" + "1111311111111111" + "1111111113333333" + "3333333332001111"
            + "1133333335532311" + "3311043355";

    private final Map<String, ClassFile> classes = new TreeMap<>();
    private final List<String> options;
    private final StringBuilder rows = new StringBuilder(HEADER);
    private final Set<String> defined = new TreeSet<>();
    private final Set<String> escapes = new TreeSet<>();
    private final Set<String> unlisted = new TreeSet<>(); // own interfaces that more than own lambdas implement
    private boolean makesObjects;

    private Calls(List<String> options) {
        this.options = options;
    }

    public static void main(String[] arguments) throws IOException {
        Calls calls = new Calls(Arrays.asList(arguments));
        calls.load(new File(arguments[0]));
        for (ClassFile file : calls.classes.values()) {
            calls.readClass(file);
        }
        System.out.write(calls.finish().getBytes(StandardCharsets.UTF_8));
        System.out.flush();
    }

    private void load(File folder) throws IOException {
        for (File entry : folder.listFiles()) {
            if (entry.isDirectory()) {
                load(entry);
            } else if (entry.getName().endsWith(".class")) {
                ClassFile file = new ClassFile(Files.readAllBytes(entry.toPath()));
                classes.put(file.name, file);
            }
        }
    }

    private void row(Object... fields) {
        for (int i = 0; i < fields.length; i++) {
            rows.append(fields[i]).append(i + 1 < fields.length ? '\t' : '\n');
        }
    }

    // What a call of the library's interfaces can reach is known only now.
    private String finish() {
        escapes.retainAll(defined);
        row("mark", "escapes", String.join("\t", escapes));
        String text = rows.toString();
        for (String type : makesObjects ? Collections.singleton("") : unlisted) {
            text = text.replaceAll("\ncalls(\t\\d+\t\\d+\t@" + Pattern.quote(type) + ")", "\nreaches$1");
        }
        return text;
    }

    private static boolean isLibrary(ClassFile file) {
        return file.name.startsWith("flametest/");
    }

    private void readClass(ClassFile file) throws IOException {
        unlisted.addAll(file.interfaces);
        for (int i = 1; i < file.constants.length && !isLibrary(file); i++) {
            if (file.tag(i) == ClassFile.STRING) {
                escapes.add(file.text(file.word(i, 0)));
            } else if (file.tag(i) == ClassFile.UTF8 && MAKES_CODE.contains(file.text(i))) {
                row("open");
                makesObjects = true;
            } else if (file.tag(i) == ClassFile.UTF8 && MAKES_OBJECTS.contains(file.text(i))) {
                makesObjects = true;
            } else if (file.tag(i) == ClassFile.UTF8 && LISTS_METHODS.contains(file.text(i))) {
                row("mark", "escapes", "*");
            }
        }
        for (ClassFile.Method method : file.methods) {
            if (!Modifier.isAbstract(method.access)) {
                readMethod(file, method);
            }
        }
    }

    private boolean hasCommand(String command, String name) {
        String start = "-XX:CompileCommand=" + command + ",";
        for (String option : options) {
            String glob = option.startsWith(start) ? option.substring(start.length()) : "";
            if (name.matches(Pattern.quote(glob.replace("::", ".").replace('/', '.')).replace("*", "\\E.*\\Q"))) {
                return true;
            }
        }
        return false;
    }

    private List<String> traitsOf(ClassFile file, ClassFile.Method method, String name) {
        List<String> traits = new ArrayList<>();
        boolean isVirtual = !Modifier.isStatic(method.access) && !Modifier.isPrivate(method.access);
        boolean mayOverride = file.hasSupertypes || Modifier.isInterface(file.access)
                || OF_OBJECT.contains(method.name);
        boolean keepsFrame = options.contains("-Xint") || hasCommand("dontinline", name) && !hasCommand("inline", name);
        traits.add(isLibrary(file) ? "library" : "");
        boolean isOtherMain = method.name.matches("(pre|agent)?main") && !name.equals("Main.main");
        traits.add(isVirtual && mayOverride || isOtherMain ? "escapes" : "");
        traits.add(method.name.equals("<clinit>") ? "interrupts" : method.name.equals("<init>") ? "escapes" : "");
        traits.add(method.name.equals("main") ? "root"
                : keepsFrame && !Modifier.isNative(method.access) ? "" : "inlinable");
        return traits;
    }

    private static String range(Collection<Integer> lines) {
        return lines.isEmpty() ? "0\t0" : Collections.min(lines) + "\t" + Collections.max(lines);
    }

    private void readMethod(ClassFile file, ClassFile.Method method) throws IOException {
        String name = file.name.replace('/', '.') + "." + method.name;
        defined.add(method.name);
        row("function", method.name, file.source, range(method.lines.values()),
                String.join(" ", traitsOf(file, method, name)), name);
        if (Modifier.isNative(method.access) || Modifier.isSynchronized(method.access)) {
            row(Modifier.isNative(method.access) ? "reaches" : "works", 0, 0);
        }
        ByteBuffer code = method.code;
        for (int at = 0; at < code.limit(); at += lengthAt(code, at)) {
            int opcode = code.get(at) & 0xff;
            int line = method.lineAt(at);
            int jump = opcode >= FIRST_JUMP && opcode <= LAST_JUMP || opcode == IFNULL || opcode == IFNONNULL
                    ? code.getShort(at + 1) : opcode == GOTO_W ? code.getInt(at + 1) : 1;
            if (jump <= 0) {
                List<Integer> lines = new ArrayList<>(method.lines.subMap(at + jump, at + 1).values());
                lines.add(method.lineAt(at + jump));
                row(isLibrary(file) ? "works" : "loops", range(lines));
            } else if (opcode >= INVOKEVIRTUAL && opcode <= INVOKEINTERFACE) {
                int member = code.getChar(at + 1);
                if (OWN_INTERFACE.matcher(file.classOfMember(member)).matches()) {
                    row("calls", line, line, "@" + file.classOfMember(member));
                } else {
                    row(isDirect(file, member, opcode) ? "calls" : "reaches", line, line, file.nameOfMember(member));
                }
            } else if (opcode == INVOKEDYNAMIC) {
                // What links it may show below it, but is a stand-in.
                row(noteHandles(file, code.getChar(at + 1)) ? "works" : "reaches", line, line);
            } else if (opcode > INVOKEDYNAMIC && opcode != WIDE && jump == 1) { // allocates, throws or locks
                row("works", line, line);
            }
        }
    }

    private static int lengthAt(ByteBuffer code, int at) {
        int opcode = code.get(at) & 0xff;
        int table = (at + 4) & ~3;
        switch (opcode) {
            case TABLESWITCH:
                return table - at + 12 + 4 * (code.getInt(table + 8) - code.getInt(table + 4) + 1);
            case LOOKUPSWITCH:
                return table - at + 8 + 8 * code.getInt(table + 4);
            case WIDE:
                return (code.get(at + 1) & 0xff) == IINC ? 6 : 4;
            default:
                return LENGTHS.charAt(opcode) - '0';
        }
    }

    private boolean isDirect(ClassFile file, int member, int opcode) throws IOException {
        ClassFile target = classes.get(file.classOfMember(member));
        boolean isVirtual = opcode == INVOKEVIRTUAL || opcode == INVOKEINTERFACE;
        boolean isDeclared = false;
        for (ClassFile.Method method : target == null ? Collections.<ClassFile.Method>emptyList() : target.methods) {
            if (!method.name.equals(file.nameOfMember(member))) {
                continue;
            }
            if (Modifier.isNative(method.access) || isVirtual && !Modifier.isFinal(target.access | method.access)
                    && !Modifier.isPrivate(method.access)) {
                return false;
            }
            isDeclared = true;
        }
        return isDeclared;
    }

    // Only a call of its interface runs a lambda of the library's. Returns whether it makes one.
    private boolean noteHandles(ClassFile file, int site) throws IOException {
        String type = file.typeOfMember(site).replaceAll(".*\\)L|;$", "");
        boolean isOwn = OWN_INTERFACE.matcher(type).matches();
        for (int argument : file.bootstraps.get(file.word(site, 0))) {
            if (file.tag(argument) != ClassFile.METHOD_HANDLE) {
                continue;
            }
            String owner = file.classOfMember(file.word(argument, 1));
            String name = file.nameOfMember(file.word(argument, 1));
            if (isOwn && classes.containsKey(owner) && !Modifier.isInterface(classes.get(owner).access)) {
                row("group", "@" + type, name);
                continue;
            }
            escapes.add(name);
            unlisted.add(type);
            if (OWN_INTERFACE.matcher(owner).matches()) {
                escapes.add("@" + owner);
                defined.add("@" + owner);
            }
        }
        return isOwn;
    }
}
