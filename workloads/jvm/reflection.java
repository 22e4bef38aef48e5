// Reflection calls a method through the JVM's own C++ code at first, and through generated code once it
// has been used often. The second phase goes through the class of a dynamic proxy too.
import flametest.Workload;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.LongConsumer;

final class Main {
    private static final int CALLS_UNTIL_GENERATED = 40;

    static void spinAtFirstCall(long rounds) {
        Workload.spin(rounds);
    }

    static void spinBehindProxy(long rounds) {
        Workload.spin(rounds);
    }

    static void firstCall(Workload workload) throws Exception {
        workload.phase("first", Main::spinAtFirstCall);
    }

    static void reflectOnce(Workload workload) throws Exception {
        Main.class.getDeclaredMethod("firstCall", Workload.class).invoke(null, workload);
    }

    static void callProxy(LongConsumer proxy, long rounds) {
        proxy.accept(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            Method target = Main.class.getDeclaredMethod("spinBehindProxy", long.class);
            LongConsumer proxy = (LongConsumer) Proxy.newProxyInstance(Main.class.getClassLoader(),
                    new Class<?>[] {LongConsumer.class}, (self, method, values) -> target.invoke(null, values));
            for (int i = 0; i < CALLS_UNTIL_GENERATED; i++) {
                callProxy(proxy, 1);
            }
            workload.gate();
            reflectOnce(workload);
            workload.phase("proxy", rounds -> callProxy(proxy, rounds));
        });
    }
}
