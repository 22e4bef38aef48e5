// One stack of methods whose names or classes the source does not spell out: of an anonymous class, a
// local one and one that is nested twice, a constructor, an inherited method and an interface's own.
import flametest.Workload;

final class Main {
    interface Step {
        default void byDefault(long rounds) {
            Workload.spin(rounds);
        }
    }

    static class Base implements Step {
        void inherited(long rounds) {
            byDefault(rounds);
        }
    }

    static final class Outer {
        static final class Inner extends Base {
            Inner(long rounds) {
                inherited(rounds);
            }
        }
    }

    static void enter(long rounds) {
        class Local {
            void build() {
                new Outer.Inner(rounds);
            }
        }
        new Runnable() {
            public void run() {
                new Local().build();
            }
        }.run();
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            enter(1);
            workload.gate();
            workload.phase("nested", Main::enter);
        });
    }
}
