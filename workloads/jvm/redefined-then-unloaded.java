// A class is redefined while its method is on the stack, which leaves that method with no id. Then
// the class is unloaded, and others take its memory, long before the profile is written.
// jvm: "${plain[@]}" -XX:-MethodFlushing
// part native.so:
import flametest.Classes;
import flametest.Workload;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;

final class Main {
    private static final int SUCCESSORS = 64;
    private static Workload workload;
    private static Workload.Work plugin;

    public static final class Former implements Workload.Work {
        public static Workload.Work guest;

        public void run(long rounds) throws Exception {
            guest.run("version one".hashCode());
        }
    }

    public static final class Latter implements Workload.Work {
        public void run(long rounds) {
            Workload.spin(rounds);
        }
    }

    /** Returns the error of JVMTI, or 0. */
    static native int redefine(Class<?> type, byte[] bytes);

    static byte[] bytesAs(String template, String name) throws Exception {
        return Classes.renamed(Classes.bytesOf(template), template, name);
    }

    static void spinBelowDoomedMethod(long rounds) {
        Workload.spin(rounds);
    }

    static void spinAfterUnloading(long rounds) {
        Workload.spin(rounds);
    }

    static void redefineAndWork(long unused) throws Exception {
        byte[] bytes = Classes.renamed(bytesAs("Main$Former", "app/Plugin1"), "version one", "version two");
        int error = redefine(plugin.getClass(), bytes);
        if (error != 0) {
            Workload.harmed("the class was not redefined: JVMTI returned " + error);
        }
        workload.phase("doomed", Main::spinBelowDoomedMethod);
    }

    static Reference<Class<?>> usePlugin() throws Exception {
        plugin = Classes.loadAlone(bytesAs("Main$Former", "app/Plugin1"));
        Reference<Class<?>> type = new WeakReference<>(plugin.getClass());
        plugin.getClass().getField("guest").set(null, (Workload.Work) Main::redefineAndWork);
        plugin.run(0);
        plugin = null;
        return type;
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, started -> {
            workload = started;
            System.load(Workload.part("native.so"));
            // The first redefinition throws all compiled code away.
            Workload.prove(redefine(Latter.class, Classes.bytesOf("Main$Latter")) == 0, "JVMTI cannot redefine");
            workload.gate();
            Reference<Class<?>> former = usePlugin();
            System.gc();
            // A JVM may free the class's memory only at the next collection.
            System.gc();
            workload.fact("classes_kept", former.get() == null ? 0 : 1);
            byte[] successor = bytesAs("Main$Latter", "app/Plugin2");
            for (int i = 0; i < SUCCESSORS; i++) {
                Classes.loadAlone(successor);
            }
            workload.phase("afterwards", Main::spinAfterUnloading);
        });
    }
}
