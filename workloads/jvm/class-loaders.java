// Two class loaders each have a class app.Plugin, as two versions of a library do. The classes are laid
// out alike, and differ in the name of one method. They are interpreted.
import flametest.Classes;
import flametest.Workload;

final class Main {
    public static final class TwinA implements Workload.Work {
        public void run(long rounds) {
            spinInOldVersion(rounds);
        }

        static void spinInOldVersion(long rounds) {
            Workload.spin(rounds);
        }
    }

    public static final class TwinB implements Workload.Work {
        public void run(long rounds) {
            spinInNewVersion(rounds);
        }

        static void spinInNewVersion(long rounds) {
            Workload.spin(rounds);
        }
    }

    static Workload.Work load(String twin) throws Exception {
        return Classes.loadAlone(Classes.renamed(Classes.bytesOf(twin), twin, "app/Plugin"));
    }

    static void callOld(Workload.Work plugin, long rounds) throws Exception {
        plugin.run(rounds);
    }

    static void callNew(Workload.Work plugin, long rounds) throws Exception {
        plugin.run(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            Workload.Work older = load("Main$TwinA");
            Workload.Work newer = load("Main$TwinB");
            Workload.prove(older.getClass().getName().equals(newer.getClass().getName()), "the names differ");
            workload.gate();
            workload.phase("old", rounds -> callOld(older, rounds));
            workload.phase("new", rounds -> callNew(newer, rounds));
        });
    }
}
