package dev.diorama.rollback;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NetcodeTest {
    /** Another JDK for the second player, if the machine has one. */
    private static final String OTHER_JDK = System.getProperty("diorama.otherJdk", System.getProperty("java.home"));

    private static Process start(String jdk, int player, int cores, Path result) throws IOException {
        return new ProcessBuilder(
                        Path.of(jdk, "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:ActiveProcessorCount=" + cores,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Peer.class.getName(),
                        Integer.toString(player),
                        result.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static void pipe(Process from, Process to) {
        new Thread(() -> {
                    try (OutputStream out = to.getOutputStream()) {
                        for (int next = from.getInputStream().read();
                                next >= 0;
                                next = from.getInputStream().read()) {
                            out.write(next);
                            out.flush();
                        }
                    } catch (IOException peerHasEnded) {
                        // Its result says whether it got all that it needed.
                    }
                })
                .start();
    }

    @Test
    void twoProcessesThatPredictAndRollBackEndWithOneChecksum(@TempDir Path folder) throws Exception {
        List<Path> results = List.of(folder.resolve("first"), folder.resolve("second"));
        Process first = start(System.getProperty("java.home"), 0, 1, results.get(0));
        Process second = start(OTHER_JDK, 1, 6, results.get(1));
        try (Match informed = new Match(77, true)) {
            pipe(first, second);
            pipe(second, first);
            for (int frame = 0; frame < Peer.FRAMES; frame++) {
                informed.play(Peer.together(Peer.inputOf(0, frame), Peer.inputOf(1, frame), frame));
            }
            assertThat(first.waitFor(2, TimeUnit.MINUTES) && second.waitFor(2, TimeUnit.MINUTES))
                    .isTrue();
            for (Path result : results) {
                String[] outcome = Files.readString(result).split(" ", -1);
                assertThat(Long.parseLong(outcome[0])).isEqualTo(informed.world.checksum());
                assertThat(Integer.parseInt(outcome[1])).isGreaterThan(20);
            }
        } finally {
            first.destroy();
            second.destroy();
        }
    }
}
