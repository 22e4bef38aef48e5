// The program runs a flight recording of its own, whose sampler suspends the same thread that the
// profiler samples. Both must get their samples.
// since: 17
import flametest.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import jdk.jfr.consumer.RecordingFile;

final class Main {
    static void spinWhileRecorded(long rounds) {
        Workload.spin(rounds);
    }

    static long countSamples(Path file) throws IOException {
        return RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.getEventType().getName().equals("jdk.ExecutionSample")).count();
    }

    public static void main(String[] arguments) throws Exception {
        Workload.run(arguments, workload -> {
            try (Recording recording = new Recording()) {
                recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(2));
                recording.start();
                workload.gate();
                workload.phase("recorded", Main::spinWhileRecorded);
                if (recording.getState() != RecordingState.RUNNING) {
                    Workload.harmed("the program's recording was stopped");
                }
                recording.stop();
                Path file = workload.scratch("own.jfr");
                recording.dump(file);
                workload.progress();
                workload.fact("own_samples", countSamples(file));
            }
        });
    }
}
