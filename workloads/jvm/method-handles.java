// A method is called through a handle that is no constant and adapts its arguments. The JVM links such a
// call by lambda forms, and by stubs that jump to their target without a frame.
import flametest.Workload;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

final class Main {
    private static MethodHandle handle;

    static void spinBehindHandle(int factor, long rounds) {
        Workload.spin(factor * rounds);
    }

    static void callHandle(long rounds) {
        try {
            handle.invokeExact(rounds);
        } catch (Throwable error) {
            throw new IllegalStateException(error);
        }
    }

    static void enter(long rounds) {
        callHandle(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            MethodType type = MethodType.methodType(void.class, int.class, long.class);
            MethodHandle direct = MethodHandles.lookup().findStatic(Main.class, "spinBehindHandle", type);
            handle = MethodHandles.insertArguments(direct, 0, 1);
            enter(1);
            workload.gate();
            workload.phase("handle", Main::enter);
        });
    }
}
