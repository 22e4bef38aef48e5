// One call site reaches tiny methods of four classes, through the JVM's dispatch stub. Many samples
// land where no frame has been built, and a mistaken profiler then skips the caller.
import flametest.Workload;

final class Main {
    interface Shape {
        int area(int size);
    }

    static final class Square implements Shape {
        public int area(int size) {
            return size * size;
        }
    }

    static final class Circle implements Shape {
        public int area(int size) {
            return 3 * size * size;
        }
    }

    static final class Wedge implements Shape {
        public int area(int size) {
            return size * size / 3;
        }
    }

    static final class Strip implements Shape {
        public int area(int size) {
            return size / 7;
        }
    }

    private static final Shape[] SHAPES = {new Square(), new Circle(), new Wedge(), new Strip()};
    private static int sink;

    static void dispatchOften(long rounds) {
        for (long i = rounds * 100; i > 0; i--) {
            sink += SHAPES[(int) i & 3].area((int) i);
        }
    }

    static void outer(long rounds) {
        dispatchOften(rounds);
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            outer(1);
            workload.gate();
            workload.phase("dispatch", Main::outer);
        });
    }
}
