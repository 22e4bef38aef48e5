// Hundreds of class loaders each define a class, which works for half a millisecond and is unloaded.
// The heap is small and touched, so that only a leak makes memory grow.
// jvm: "${plain[@]}" -Xms16m -Xmx16m -XX:+AlwaysPreTouch
import flametest.Classes;
import flametest.Workload;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;

final class Main {
    private static final int CLASSES = 540;
    private static Reference<Class<?>> latest;

    public static final class Script implements Workload.Work {
        public void run(long rounds) {
            Workload.spin(rounds);
        }
    }

    static void spinAfterChurn(long rounds) {
        Workload.spin(rounds);
    }

    static void runScript(byte[] bytes) throws Exception {
        Workload.Work script = Classes.loadAlone(bytes);
        script.run(500);
        latest = new WeakReference<>(script.getClass());
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            byte[] bytes = Classes.renamed(Classes.bytesOf("Main$Script"), "Main$Script", "app/Script1");
            workload.gate();
            workload.churn(CLASSES, () -> runScript(bytes));
            workload.fact("classes_kept", latest.get() == null ? 0 : 1);
            workload.phase("afterwards", Main::spinAfterChurn);
        });
    }
}
