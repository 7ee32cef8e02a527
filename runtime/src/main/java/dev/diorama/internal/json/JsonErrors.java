package dev.diorama.internal.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import java.io.CharConversionException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says in the user's terms why a file could not be read. Jackson tells its causes apart only by message. */
public final class JsonErrors {
    private static final Pattern CHARACTER = Pattern.compile("code (\\d+)");
    private static final Pattern WORD = Pattern.compile("^\\S+ token '([^']*)'");
    private static final String NOT_UTF8 = "The text here is not UTF-8. Save the file as UTF-8.";

    private JsonErrors() {}

    static Problem explain(String file, IOException cause, @Nullable JsonParser parser) {
        Place reached = parser == null ? Place.of(file) : Json.place(file, parser.currentLocation());
        if (cause instanceof JsonTrees.RepeatedKey repeated) {
            return Json.repeatedKey(Json.place(file, repeated.getLocation()), repeated.key);
        }
        if (cause instanceof StreamConstraintsException limit) {
            return Problem.error("limit-exceeded", reached, limit(limit));
        }
        if (cause instanceof JsonProcessingException syntax) {
            JsonLocation at = syntax.getLocation();
            Place place = at == null
                    ? reached
                    : Json.place(file, parser instanceof SkippingParser skipping ? skipping.inFile(at) : at);
            return syntax(place, Objects.toString(syntax.getOriginalMessage(), ""));
        }
        if (cause instanceof CharConversionException) {
            return Problem.error("not-utf8", reached, NOT_UTF8);
        }
        if (isMissing(cause)) {
            return Problem.error("missing-file", Place.of(file), "There is no such file. Check its name and folder.");
        }
        return Problem.error("unreadable-file", Place.of(file), "The file cannot be read: " + reason(cause));
    }

    static Problem explainWrite(String file, IOException cause) {
        return cause instanceof StreamConstraintsException limit
                ? Problem.error("limit-exceeded", Place.of(file), limit(limit))
                : Problem.error("unwritable-file", Place.of(file), "The file cannot be written: " + reason(cause));
    }

    /** Reads on with no tree, since a file that is past a limit fits no heap and should say so. */
    static Problem explainFullHeap(String file, JsonParser parser) throws IOException {
        while (parser.nextToken() != null) {
            if (parser.getParsingContext().getCurrentIndex() >= Json.MAX_LIST_ITEMS) {
                return Problem.error(
                        "limit-exceeded",
                        Json.place(file, parser),
                        "The file passes the limit of 16 million entities here.");
            }
        }
        return fullHeap(file);
    }

    public static Problem fullHeap(String file) {
        return Problem.error(
                "out-of-memory",
                Place.of(file),
                "The file does not fit in memory. Give Java a larger heap with -Xmx, or split the scene.");
    }

    private static boolean isMissing(IOException cause) {
        return cause instanceof NoSuchFileException
                || (cause instanceof FileNotFoundException
                        && !Objects.toString(cause.getMessage(), "").matches("(?s).*(denied|Is a directory)\\)"));
    }

    private static String reason(IOException cause) {
        if (cause instanceof FileSystemException system && system.getReason() != null) {
            return system.getReason() + ".";
        }
        return cause instanceof AccessDeniedException
                ? "permission is denied."
                : Objects.toString(cause.getMessage(), "the system gave no reason") + ".";
    }

    private static String limit(StreamConstraintsException limit) {
        String said = limit.getOriginalMessage();
        if (said.contains("nesting depth")) {
            return "Values are nested deeper than the limit of " + Json.MAX_DEPTH + " levels.";
        }
        return said.startsWith("Number")
                ? "A number is longer than the limit of " + Json.MAX_NUMBER_DIGITS + " digits."
                : "The file is larger than the limit of 2 GiB. Split the scene into subscenes or streamed cells.";
    }

    private static Problem syntax(Place place, String said) {
        Matcher code = CHARACTER.matcher(said);
        int found = code.find() ? Integer.parseInt(code.group(1)) : -1;
        if (said.contains("end-of-input")) {
            return Problem.error(
                    "truncated-file",
                    place,
                    "The file ends in the middle of a value. It was cut short, or a closing bracket or quote is missing.");
        }
        if (said.startsWith("Unexpected character") && !said.contains("numeric value") && !said.contains("escape")) {
            if (found == '/' || found == '#') {
                return Problem.error(
                        "comment", place, "Comments are not allowed, since a save would drop them. Remove this one.");
            }
            if ("<=>|".indexOf(found) >= 0 && place.column() <= 2) {
                return Problem.error(
                        "merge-marker",
                        new Place(place.file(), place.line(), 1),
                        "This line starts like a leftover merge marker. Resolve the conflict and remove its markers.");
            }
        }
        if (said.contains("Invalid UTF-8")) {
            return Problem.error(
                    "not-utf8",
                    place,
                    NOT_UTF8 + " If it is, look here for a curly quote or a non-breaking space outside a string.");
        }
        return Problem.error("invalid-json", place, cause(said, found));
    }

    private static String cause(String said, int found) {
        Matcher word = WORD.matcher(said);
        if (word.find()) {
            return said.startsWith("Non-standard")
                    ? "JSON has no number " + word.group(1) + ". Write it in double quotes."
                    : word.group(1) + " is not a value. Put text in double quotes, and write true, false and null in"
                            + " lower case.";
        }
        if (said.contains("close marker")) {
            return "This bracket closes nothing that is open. Look for a missing or surplus bracket before it.";
        }
        if (said.contains("numeric value")) {
            return "This number is malformed. Write it like 12, -0.5 or 1e-7, with no plus sign or leading zero.";
        }
        if (said.contains("Illegal unquoted character")) {
            return "A string holds a line break or another control character. Close its quote, or write \\n or \\t.";
        }
        if (said.contains("escape") || said.contains("surrogate")) {
            return "A backslash starts no valid escape here. Write \\\\ for a backslash itself, or / in a path.";
        }
        String here = found < 0 ? "" : ", but " + describe(found) + " is here";
        if (said.contains("comma")) {
            return "A comma or a closing bracket must come next" + here + ".";
        }
        if (said.contains("colon")) {
            return "A colon must follow the key" + here + ".";
        }
        if (said.contains("field name")) {
            return "A key in straight double quotes must come next" + here + "."
                    + (found >= '0' && found <= '9' ? " Decimals take a point, not a comma." : "");
        }
        return "A value must come next" + here + "." + (found == '\'' ? " Strings take double quotes." : "");
    }

    private static String describe(int character) {
        if (character < ' ') {
            return "a control character";
        }
        return character < 127 ? "'" + (char) character + "'" : "a curly quote or another non-ASCII character";
    }
}
