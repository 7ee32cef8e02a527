package dev.diorama.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** The format's text: how it is parsed, how it is printed, and what is said when it is broken. */
public final class Json {
    /** How deep values nest. */
    public static final int MAX_DEPTH = 200;

    /** How many items a file's longest list, that of its entities, may have. */
    public static final int MAX_LIST_ITEMS = 16_000_000;

    /** How large a file is. */
    public static final long MAX_FILE_BYTES = 1L << 31;

    /** How long a number's text is. */
    public static final int MAX_NUMBER_DIGITS = 1000;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxDocumentLength(MAX_FILE_BYTES)
                    .maxNumberLength(MAX_NUMBER_DIGITS)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .build();

    private Json() {}

    /** A parser with the format's limits. Closing it closes the stream. */
    public static JsonParser parser(InputStream in) throws IOException {
        if (isKnownTooLong(in)) {
            try (in) {
                // A folder can claim that length too. Reading it fails with the true cause.
                in.read();
            }
            throw new StreamConstraintsException("Document length");
        }
        return FACTORY.createParser(in);
    }

    private static boolean isKnownTooLong(InputStream in) {
        try {
            return in.available() == Integer.MAX_VALUE;
        } catch (IOException pipe) {
            return false;
        }
    }

    /** The same over the start of an array, which is not copied. */
    public static JsonParser parser(byte[] bytes, int length) throws IOException {
        return FACTORY.createParser(bytes, 0, length);
    }

    static JsonParser parser(String text) throws IOException {
        return FACTORY.createParser(text);
    }

    /** Writes single values with nothing between them, for a {@link Printer} to lay out. */
    static JsonGenerator generator(OutputStream out) throws IOException {
        return FACTORY.createGenerator(out).setRootValueSeparator(null);
    }

    /** The shortest text that reads back as this {@code float}; NaN and the infinities by name, without quotes. */
    public static String text(float value) {
        return NumberText.of(value);
    }

    /** The shortest text that reads back as this {@code double}; NaN and the infinities by name, without quotes. */
    public static String text(double value) {
        return NumberText.of(value);
    }

    /** The place of a parser's current token. */
    public static Place place(String file, JsonParser parser) {
        return place(file, parser.currentTokenLocation());
    }

    static Place place(String file, @Nullable JsonLocation at) {
        return at == null || at.getLineNr() < 1
                ? Place.of(file)
                : new Place(file, at.getLineNr(), Math.max(1, at.getColumnNr()));
    }

    /** Moves to a file's first token, refusing a file that has none. */
    public static void begin(String file, JsonParser parser) throws IOException {
        if (parser.nextToken() == null) {
            throw new ProblemException(
                    "empty-file", new Place(file, 1, 1), "The file is empty. Restore it, or let its writer finish.");
        }
    }

    /** Refuses anything after the value that the parser has just left. */
    public static void end(String file, JsonParser parser) throws IOException {
        if (parser.nextToken() != null) {
            throw new ProblemException(
                    "invalid-json",
                    place(file, parser),
                    "More follows the end of the file's one value. Remove it, or look for a bracket closed too early.");
        }
    }

    /** The finding for a key that an object holds twice, at the second. */
    public static Problem repeatedKey(Place place, String key) {
        return Problem.error(
                "repeated-key",
                place,
                "The key \"" + key + "\" is in this object twice, and one value would be lost. Keep one of them.");
    }

    /** The refusal for a file that has filled the heap. It reads on, in case that is because it passes a limit. */
    public static ProblemException tooLarge(String file, JsonParser parser, OutOfMemoryError cause) throws IOException {
        return new ProblemException(JsonErrors.explainFullHeap(file, parser), cause);
    }

    /** The refusal for a failure to open, read or parse a file. */
    public static ProblemException broken(String file, IOException cause) {
        return broken(file, cause, null);
    }

    /** The same, with the parser that failed, which gives a place to the failures that bring none. */
    public static ProblemException broken(String file, IOException cause, @Nullable JsonParser parser) {
        return new ProblemException(JsonErrors.explain(file, cause, parser), cause);
    }

    /** The refusal for a failure to write a file. */
    public static ProblemException unwritable(String file, IOException cause) {
        return new ProblemException(JsonErrors.explainWrite(file, cause), cause);
    }
}
