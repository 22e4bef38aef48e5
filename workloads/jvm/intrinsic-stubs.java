// The time goes into hand-written stubs, which the optimiser calls in place of two methods of the JDK:
// those for CRC-32 and for multiplying big integers. They use nearly every register.
// jvm: -Xcomp -XX:-TieredCompilation '-XX:CompileCommand=dontinline,Main::*' "${logged[@]}"
// jvm: '-XX:CompileCommand=compileonly,Main::hot*' '-XX:CompileCommand=compileonly,java.util.zip.CRC32::*'
// jvm: '-XX:CompileCommand=compileonly,java.math.BigInteger::*ultipl*' -XX:+PrintIntrinsics
import flametest.VmLog;
import flametest.Workload;
import java.math.BigInteger;
import java.util.zip.CRC32;

final class Main {
    private static final byte[] DATA = new byte[1 << 20];
    private static final BigInteger LARGE = BigInteger.ONE.shiftLeft(2500).subtract(BigInteger.TEN);
    private static final BigInteger OTHER = LARGE.shiftRight(3);
    private static final CRC32 CHECKSUM = new CRC32();
    private static Object sink;

    static void hotChecksum(long rounds) {
        for (long left = rounds; left > 0; left--) {
            CHECKSUM.update(DATA, 0, DATA.length);
        }
    }

    static void hotProduct(long rounds) {
        for (long left = rounds; left > 0; left--) {
            sink = LARGE.multiply(OTHER);
        }
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            VmLog log = new VmLog();
            hotChecksum(3);
            hotProduct(3);
            for (String method : new String[] {"CRC32::updateBytes", "ultiplyToLen"}) {
                if (log.lines(method).stream().noneMatch(line -> line.contains("(intrinsic)"))) {
                    Workload.skip("the JVM has no stub for " + method + " on this processor");
                }
            }
            workload.gate();
            workload.phase("checksum", Main::hotChecksum);
            workload.phase("product", Main::hotProduct);
        });
    }
}
