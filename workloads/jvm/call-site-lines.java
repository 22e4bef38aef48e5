// A compiled and an interpreted method each call on from two lines. The second call is in the head of a
// loop, so its line is an earlier one than that of the code before it.
// jvm: "${plain[@]}" -XX:CompileCommand=exclude,Main::interpreted
import flametest.Workload;

final class Main {
    static void spinFromBody(long rounds) {
        Workload.spin(rounds);
    }

    static void spinFromHead(long rounds) {
        Workload.spin(rounds);
    }

    static void interpreted(long bodyRounds, long headRounds) {
        for (int i = 0; i < 1; i++, spinFromHead(headRounds)) { // line=interpreted-head
            spinFromBody(bodyRounds); // line=interpreted-body
        }
    }

    static void compiled(long bodyRounds, long headRounds) {
        for (int i = 0; i < 1; i++, interpreted(0, headRounds)) { // line=compiled-head
            interpreted(bodyRounds, 0); // line=compiled-body
        }
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            workload.gate();
            workload.phase("body", rounds -> compiled(rounds, 0));
            workload.phase("head", rounds -> compiled(0, rounds));
        });
    }
}
