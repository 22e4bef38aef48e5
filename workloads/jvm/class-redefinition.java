// The program has an agent of its own, as a mocking library or a debugger does. It redefines a class
// again and again, while a method of that class is on the stack. Old code keeps its place, so that a
// map that is written at the end still holds it.
// jvm: "${plain[@]}" -XX:-MethodFlushing
// part native.so:
import flametest.Classes;
import flametest.Workload;

final class Main {
    private static final int REDEFINITIONS = 8;

    static final class Patched {
        static int version() {
            return "version one".hashCode();
        }

        static void stayOnStack(Workload.Task task) throws Exception {
            task.run();
        }
    }

    /** Returns the error of JVMTI, or 0. */
    static native int redefine(Class<?> type, byte[] bytes);

    static void spinBelowOldMethod(long rounds) {
        Workload.spin(rounds);
    }

    static void redefineAndWork(Workload workload, String version) throws Exception {
        int error = redefine(Patched.class, Classes.renamed(Classes.bytesOf("Main$Patched"), "version one", version));
        if (error != 0 || Patched.version() != version.hashCode()) {
            Workload.harmed("the class was not redefined: JVMTI returned " + error);
        }
        workload.phase("redefined", 1.0 / REDEFINITIONS, Main::spinBelowOldMethod);
    }

    static void enter(Workload workload, String version) throws Exception {
        Patched.stayOnStack(() -> redefineAndWork(workload, version));
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            System.load(Workload.part("native.so"));
            // The first redefinition throws all compiled code away.
            Workload.prove(redefine(Patched.class, Classes.bytesOf("Main$Patched")) == 0, "JVMTI cannot redefine");
            workload.gate();
            for (int i = 0; i < REDEFINITIONS; i++) {
                enter(workload, "version 00" + i);
            }
        });
    }
}
