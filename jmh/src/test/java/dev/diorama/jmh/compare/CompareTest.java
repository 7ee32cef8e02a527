package dev.diorama.jmh.compare;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command over planted figures: ours take 1 ms, Fleks 4 ms and any other peer 8 ms. */
class CompareTest {
    @TempDir
    Path checkout;

    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final List<Trial> forked = new ArrayList<>();
    private double machine = 1;
    private double slowdown = 1;
    private double noise = 0.01;

    private List<Double> planted(Trial trial, Effort effort) {
        forked.add(trial);
        double nanos = machine
                * switch (trial.name()) {
                    case "Diorama" -> 1e6 * slowdown;
                    case "Fleks" -> 4e6;
                    default -> 8e6;
                };
        return List.of(nanos * (1 - noise), nanos, nanos * (1 + noise));
    }

    private int run(String... args) throws IOException {
        printed.reset();
        forked.clear();
        return new Compare(checkout, new PrintStream(printed, true, UTF_8), this::planted).run(args);
    }

    private Path comparison() {
        return checkout.resolve("jmh/target/comparison.json");
    }

    private int track(String... more) throws IOException {
        return run(Stream.concat(
                        Stream.of(
                                "--rows",
                                "iterate,get",
                                "--against",
                                comparison().toString()),
                        Stream.of(more))
                .toArray(String[]::new));
    }

    @Test
    void eachRowIsComparedWithItsFastestPeerAndItsFloor() throws IOException {
        assertThat(run("--quick")).isEqualTo(0);
        JsonNode rows = new ObjectMapper().readTree(comparison().toFile());
        assertThat(rows.size()).isEqualTo(44);
        assertThat(rows.get(17).toString())
                .startsWith("{'row':'iterate','ours':10.0,'reference':40.0,'referenceName':'Fleks',"
                        .concat("'unit':'ns/entity','ratio':4.0,'error':0.0")
                        .replace('\'', '"'));
        assertThat(printed.toString(UTF_8)).containsMatch("\\| iterate .*\\| 6 +\\| MISSED");
        assertThat(printed.toString(UTF_8)).containsMatch("\\| get .*\\| 0.7 +\\| met");
    }

    @Test
    void aSlowdownOfOursIsARegression() throws IOException {
        run();
        slowdown = 1.4;
        assertThat(track()).isEqualTo(1);
        assertThat(printed.toString(UTF_8)).contains("iterate went from a ratio of 4 to 2.86");
        assertThat(track("--ours")).isEqualTo(1);
        assertThat(printed.toString(UTF_8)).contains("get went from 10 to 14 ns/entity");
    }

    @Test
    void noiseASpeedUpAndASlowerMachineAreNoRegression() throws IOException {
        run();
        slowdown = 1.1;
        assertThat(track()).isEqualTo(0);
        slowdown = 0.5;
        assertThat(track()).isEqualTo(0);
        slowdown = 1;
        machine = 3;
        assertThat(track()).isEqualTo(0);
        slowdown = 1.4;
        noise = 0.2;
        assertThat(track()).isEqualTo(0);
    }

    @Test
    void aWholeRunIsComparedWithTheFileThatItReplaces() throws IOException {
        run();
        slowdown = 2;
        assertThat(run("--against", comparison().toString())).isEqualTo(1);
    }

    @Test
    void aPartialRunKeepsTheWholeOneAndFlagsReachOnlyOurSide() throws IOException {
        run();
        String whole = Files.readString(comparison());
        run("--rows", "propagate*", "--our-jvm", "-Xint");
        assertThat(Files.readString(comparison())).isEqualTo(whole);
        assertThat(Results.comparisons(checkout.resolve("jmh/target/partial/comparison.json")))
                .hasSize(5);
        assertThat(forked.stream()
                        .map(trial -> trial.name() + trial.jvmArgs())
                        .distinct()
                        .toList())
                .containsExactly("Diorama[-Xint]", "JOML tree[]", "libGDX[]", "jME3[]");
    }

    @Test
    void badInputIsRefusedBeforeAnythingIsMeasured() throws IOException {
        assertThat(refusal("--rows", "itrate")).contains("no row \"itrate\"");
        assertThat(refusal("--rows")).contains("needs a value");
        assertThat(refusal("--fast")).contains("no option --fast");
        assertThat(refusal("--docs")).contains("There is no file");
        Path file = checkout.resolve("earlier.json");
        Files.writeString(file, "[{\"row\": \"iterate\"}]");
        assertThat(refusal("--against", file.toString())).contains("earlier.json is not what jmh/compare writes");
        Files.writeString(file, "[]");
        assertThat(refusal("--against", file.toString())).contains("none of the rows");
    }

    private String refusal(String... args) {
        String message =
                assertThrows(IllegalArgumentException.class, () -> run(args)).getMessage();
        assertThat(forked).isEmpty();
        return message;
    }

    @Test
    void thePageShowsTheRunWithItsLossesAndExplainsEveryRow() throws Exception {
        Path page = Files.createDirectory(checkout.resolve("docs")).resolve("performance.md");
        Files.copy(Path.of("../docs/performance.md"), page);
        slowdown = 5;
        run("--quick");
        run("--growth");
        assertThat(forked.stream().map(Trial::entities).distinct().toList()).containsExactly(1_000_000);
        run("--docs");
        String text = Files.readString(page);
        assertThat(text).contains("`jmh/compare --quick` on " + Run.thisMachine());
        assertThat(text).containsMatch("\\| get .*Fleks +\\| 0.8 .*met; the reference wins");
        assertThat(text).containsMatch("\\| get +\\| ns/entity +\\| 5 \\S+ \\S+ +\\| 0.1 ");
        Rows.ALL.forEach(row -> assertThat(text).contains("`" + row.name().replaceFirst("-2k$", "") + "`"));
        run("--docs");
        assertThat(Files.readString(page)).isEqualTo(text);
        var chart = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(page.resolveSibling("performance.svg").toFile());
        assertThat(chart.getDocumentElement().getTextContent()).contains("0.8 against Fleks");
    }
}
