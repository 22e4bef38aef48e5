// A class works and is unloaded. Then another of the same shape is loaded, for which the JVM reuses the
// memory. Both are interpreted.
import flametest.Classes;
import flametest.Workload;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;

final class Main {
    public static final class Former implements Workload.Work {
        public void run(long rounds) {
            spinInFormer(rounds);
        }

        static void spinInFormer(long rounds) {
            Workload.spin(rounds);
        }
    }

    public static final class Latter implements Workload.Work {
        public void run(long rounds) {
            spinInLatter(rounds);
        }

        static void spinInLatter(long rounds) {
            Workload.spin(rounds);
        }
    }

    static Workload.Work load(String template, String name) throws Exception {
        return Classes.loadAlone(Classes.renamed(Classes.bytesOf(template), template, name));
    }

    static void callFormer(Workload.Work plugin, long rounds) throws Exception {
        plugin.run(rounds);
    }

    static void callLatter(Workload.Work plugin, long rounds) throws Exception {
        plugin.run(rounds);
    }

    static Reference<Class<?>> useFormer(Workload workload) throws Exception {
        Workload.Work former = load("Main$Former", "app/Plugin1");
        workload.phase("former", rounds -> callFormer(former, rounds));
        return new WeakReference<>(former.getClass());
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            Reference<Class<?>> former = useFormer(workload);
            System.gc();
            // A JVM may free the class's memory only at the next collection.
            System.gc();
            workload.fact("classes_kept", former.get() == null ? 0 : 1);
            Workload.Work latter = load("Main$Latter", "app/Plugin2");
            workload.phase("latter", rounds -> callLatter(latter, rounds));
        });
    }
}
