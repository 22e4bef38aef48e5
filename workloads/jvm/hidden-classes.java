// A hidden class works, as frameworks generate them. No class loader knows it, and its name ends in a
// slash and an address.
// since: 17
import flametest.Classes;
import flametest.Workload;
import java.lang.invoke.MethodHandles;

final class Main {
    public static final class Secret implements Workload.Work {
        public void run(long rounds) {
            spinBelowHidden(rounds);
        }
    }

    static void spinBelowHidden(long rounds) {
        Workload.spin(rounds);
    }

    static void callHidden(Workload.Work hidden, long rounds) throws Exception {
        hidden.run(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            byte[] bytes = Classes.bytesOf("Main$Secret");
            Class<?> type = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
            Workload.prove(type.isHidden(), "the class is not hidden");
            Workload.Work hidden = (Workload.Work) type.getConstructor().newInstance();
            workload.phase("hidden", rounds -> callHidden(hidden, rounds));
        });
    }
}
