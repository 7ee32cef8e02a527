package dev.diorama.internal.json;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.testgame.Trees.json;
import static dev.diorama.testgame.Trees.refusal;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.format.Guids;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class JsonTest {
    private static JsonNode parse(byte[] bytes) {
        return JsonTrees.parse("a.json", new ByteArrayInputStream(bytes));
    }

    @Test
    void printsInTheFormatsStyle() {
        assertThat(new String(JsonTrees.print(json("{'a':[1,{'b':'é😀/\\u001f'}],'c':{},'d':[],'e':null}")), UTF_8))
                .isEqualTo("""
                        {
                          "a": [
                            1,
                            {
                              "b": "é😀/\\u001f"
                            }
                          ],
                          "c": {},
                          "d": [],
                          "e": null
                        }
                        """);
    }

    @Test
    void anyStringSurvivesAndEmojiAreNeverEscaped() {
        Random random = new Random(1);
        char[] units = {'a', '\ud83d', '\ude00', 'é', '"', '\n', '日'};
        for (int round = 0; round < 2000; round++) {
            StringBuilder text = new StringBuilder("x".repeat(round % 50 == 0 ? random.nextInt(9000) : 0));
            random.ints(6, 0, units.length).forEach(at -> text.append(units[at]));
            assertThat(parse(JsonTrees.print(JsonTrees.array().add(text.toString())))
                            .get(0)
                            .textValue())
                    .isEqualTo(text.toString());
        }
        String emoji = "x" + "😀".repeat(20_000);
        assertThat(JsonTrees.text(JsonTrees.object().put(emoji, emoji))).doesNotContain("\\u");
    }

    @Test
    void numbersTakeTheirShortestText() {
        assertThat(Stream.of(
                                1d,
                                -0d,
                                0d,
                                1e-6,
                                1e-7,
                                1e20,
                                1e21,
                                -1.5e-9,
                                12345678.5,
                                Double.parseDouble("2e23"),
                                Double.MIN_VALUE,
                                Double.NaN)
                        .map(value -> Json.text((double) value)))
                .containsExactly(
                        "1",
                        "-0.0",
                        "0",
                        "0.000001",
                        "1e-7",
                        "100000000000000000000",
                        "1e+21",
                        "-1.5e-9",
                        "12345678.5",
                        "2e+23",
                        "5e-324",
                        "NaN")
                .inOrder();
        assertThat(Stream.of(0.1f, Float.parseFloat("1.2345679e9"), Float.MIN_VALUE, Float.NEGATIVE_INFINITY)
                        .map(value -> Json.text((float) value)))
                .containsExactly("0.1", "1234568000", "1e-45", "-Infinity")
                .inOrder();
    }

    @Test
    void everyNumberIsWrittenAsItsTextAndReadsBack() {
        Random random = new Random(2);
        for (int round = 0; round < 20_000; round++) {
            float f = round % 2 == 0
                    ? Float.intBitsToFloat(random.nextInt())
                    : (float) (random.nextInt() >> (round % 31));
            double d = round % 2 == 0
                    ? Double.longBitsToDouble(random.nextLong())
                    : (double) (random.nextLong() >> (round % 63));
            JsonNode read = parse(JsonTrees.print(JsonTrees.array().add(f).add(d)));
            assertThat(read.get(0).asText()).isEqualTo(Json.text(f));
            assertThat(read.get(1).asText()).isEqualTo(Json.text(d));
            assertThat(Float.parseFloat(Json.text(f))).isEqualTo(f);
            assertThat(Double.parseDouble(Json.text(d))).isEqualTo(d);
        }
    }

    @Test
    void treesKeepDigitsAndCompareByValue() {
        String digits = "[1.0,-0,1E2,0.10000000000000000000001,123456789012345678901234567890,1e99999999999]";
        assertThat(JsonTrees.text(parse(digits.getBytes(UTF_8)))).isEqualTo(digits);
        assertThat(json("[1.0,1e2]").equals(json("[1,100]"))).isTrue();
        assertThat(json("[1.0,1e2]").hashCode()).isEqualTo(json("[1,100]").hashCode());
        assertThat(json("-0.0").equals(json("0"))).isFalse();
        assertThat(json("9007199254740993").equals(json("9007199254740992"))).isFalse();
        assertThat(JsonTrees.isInt(json("3.0"))).isTrue();
        assertThat(JsonTrees.isLong(json("1e-999999999"))).isFalse();
        assertThat(JsonTrees.isLong(json("1e999999999"))).isFalse();
    }

    @Test
    void aCopiedTreeReplaysTheTokensPlacesAndDigitsOfItsFile() throws IOException {
        byte[] file =
                "{\n \"skip\": {\"z\": [1]},\n \"a\": [1.50, {\"b\": true}, [], null],\n \"c\": 1.00000017881393432617187499\n}"
                        .getBytes(UTF_8);
        try (JsonParser stream = Json.parser(new ByteArrayInputStream(file));
                JsonParser tree = JsonTrees.parser(parse(file).deepCopy())) {
            for (JsonToken token = stream.nextToken(); token != null; token = stream.nextToken()) {
                assertThat(tree.nextToken()).isEqualTo(token);
                assertThat(tree.getText()).isEqualTo(stream.getText());
                if (!token.isStructEnd()) {
                    assertWithMessage(stream.getText())
                            .that(Json.place("", tree))
                            .isEqualTo(Json.place("", stream));
                }
                if (token.isNumeric()) {
                    assertThat(tree.getFloatValue()).isEqualTo(stream.getFloatValue());
                }
                if ("skip".equals(stream.currentName())) {
                    stream.skipChildren();
                    tree.skipChildren();
                }
            }
            assertThat(tree.nextToken()).isNull();
        }
        assertThat(JsonTrees.placeOf("f", parse(file), "c")).isEqualTo(new Place("f", 4, 2));
    }

    @Test
    void filesAsPeopleSaveThemReadAlike() {
        JsonNode clean = json("{'name':'Größe','n':[1]}");
        String typed = "{\r\n\t\"n\": [1,],\r\n\t\"name\": \"Größe\",\r\n}\r\n";
        assertThat(parse(("\ufeff" + typed).getBytes(UTF_8)).equals(clean)).isTrue();
        assertThat(parse(typed.getBytes(UTF_16)).equals(clean)).isTrue();
    }

    static Stream<Arguments> brokenFiles() {
        return Stream.of(
                Arguments.of(" ", "empty-file", 1, "empty"),
                Arguments.of("{\n'a': [1,", "truncated-file", 2, "cut short"),
                Arguments.of("{\n'a': 'x", "truncated-file", 2, "cut short"),
                Arguments.of("{\n// why\n'a': 1}", "comment", 2, "Comments"),
                Arguments.of("{'a': 1 /* why */}", "comment", 1, "Comments"),
                Arguments.of("{}\n# end", "comment", 2, "Comments"),
                Arguments.of("{\n<<<<<<< HEAD\n'a': 1\n}", "merge-marker", 2, "merge marker"),
                Arguments.of("{\n'a': 1\n=======\n}", "merge-marker", 3, "merge marker"),
                Arguments.of("[\n1,\n>>>>>>> topic\n]", "merge-marker", 3, "merge marker"),
                Arguments.of("{\n'a': 1,\n'a': 2}", "repeated-key", 3, "\"a\""),
                Arguments.of("{\n'a': 1\n'b': 2}", "invalid-json", 3, "comma"),
                Arguments.of("{\n'a': 1,5}", "invalid-json", 2, "point"),
                Arguments.of("{\n'a': True}", "invalid-json", 2, "lower case"),
                Arguments.of("{\n'a': NaN}", "invalid-json", 2, "double quotes"),
                Arguments.of("{\n'a': 01}", "invalid-json", 2, "number"),
                Arguments.of("{\n'a': 'C:\\dir'}", "invalid-json", 2, "backslash"),
                Arguments.of("{\n'a': [1}", "invalid-json", 2, "bracket"),
                Arguments.of("{\n“a”: 1}", "invalid-json", 2, "curly quote"),
                Arguments.of("```json\n{}\n```", "invalid-json", 1, "'`' is here"),
                Arguments.of("{}\n{}", "invalid-json", 2, "More follows"),
                Arguments.of("\n" + "[".repeat(201), "limit-exceeded", 2, "200"),
                Arguments.of("\n" + "1".repeat(1001), "limit-exceeded", 2, "1000"));
    }

    @ParameterizedTest
    @MethodSource("brokenFiles")
    void aBrokenFileNamesItsLineAndCause(String text, String code, int line, String cause) {
        Problem problem = refusal(() -> parse(text.replace('\'', '"').getBytes(UTF_8)));
        assertThat(problem.message()).contains(cause);
        assertThat(problem.code()).isEqualTo(code);
        assertThat(problem.place().line()).isEqualTo(line);
    }

    @Test
    void aLegacyEncodingIsNamed() {
        Problem problem = refusal(() -> parse("{\n\"a\": \"Größe\"}".getBytes(ISO_8859_1)));
        assertThat(problem.toString()).matches("a.json:2:\\d+: not-utf8: .*");
    }

    @Test
    void whatIsWithinTheLimitsIsRead() {
        assertThat(JsonTrees.print(json("[".repeat(200) + "]".repeat(200)))).isNotEmpty();
        assertThat(parse(("\"" + "x".repeat(21_000_000) + "\"").getBytes(UTF_8))
                        .textValue()
                        .length())
                .isEqualTo(21_000_000);
    }

    @Test
    void aHugeFileIsRefusedUnreadAndAMissingOneByName(@TempDir Path root) throws IOException {
        try (RandomAccessFile sparse =
                new RandomAccessFile(root.resolve("big.json").toFile(), "rw")) {
            sparse.setLength(Json.MAX_FILE_BYTES + 1);
        }
        AssetSource source = AssetSource.folder(root);
        assertThat(refusal(() -> JsonTrees.parse(source, "big.json")).message()).contains("2 GiB");
        assertThat(refusal(() -> JsonTrees.parse(source, "no.json")).code()).isEqualTo("missing-file");
    }

    @Test
    void everyRepeatedKeyCanBeCollected() {
        List<Problem> found = new ArrayList<>();
        byte[] file = "{\"a\":1,\n\"a\":{\"b\":1,\n\"b\":2}}".getBytes(UTF_8);
        assertThat(JsonTrees.text(JsonTrees.parse("f", new ByteArrayInputStream(file), found::add)))
                .isEqualTo("{\"a\":1}");
        assertThat(found.stream().map(problem -> problem.place().line())).containsExactly(2, 3);
    }

    @Test
    void derivedGuidsMatchTheFormatsVectors() {
        String anchor = "11111111-2222-4333-8444-555555555555";
        assertThat(Guids.hash(anchor + "|2")).isEqualTo("2baf604a-b189-282b-a25d-48b05b75dde9");
        assertThat(Guids.hash(anchor + "|2.3")).isEqualTo("0aa61c8d-495d-e084-e119-c7ab259719c2");
        assertThat(Guids.hash(anchor + "|4.2")).isEqualTo("64482f50-d05a-ff21-e578-48e2f8e4c1d3");
        assertThat(Guids.hash("é😀")).isEqualTo("c794cdc7-793b-4c3c-be51-ace9373c185e");
        assertThat(Guids.hash("1000000b-0000-4000-8000-25eda8900000|2.2"))
                .isEqualTo("1d6c5de2-a900-fdbf-3386-11acf054b849");
        String first = Guids.forEntry("s", 0, guid -> false);
        assertThat(Guids.forEntry("s", 0, first::equals)).isNotEqualTo(first);
        assertThat(Guids.forScene("scenes\\e\u0301.json")).isEqualTo(Guids.forScene("scenes/é.json"));
    }
}
