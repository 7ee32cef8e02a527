package dev.diorama.internal.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.json.Json;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.preserved.Patch;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.identity.References;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import dev.diorama.spi.TraitType;
import dev.diorama.trait.FieldNames;
import dev.diorama.trait.ValueReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one trait's values off a parser, keeping as patches whatever does not fit. */
public abstract class JsonValueReader implements ValueReader {

    private static final Pattern HEX_COLOUR = Pattern.compile("#[0-9a-fA-F]{6}");

    final List<Patch> patches = new ArrayList<>();

    final String file;
    final References references;
    final LoadFindings findings;
    final ValuePath path = new ValuePath();
    JsonParser parser;
    Entry entry = new Entry(0);
    String trait = "";

    private SerializedString[] encodedFields = {};
    /** By trait index. */
    private final SerializedString[][] encoded;

    JsonValueReader(String file, JsonParser parser, Storage storage, LoadFindings findings) {
        this.encoded = new SerializedString[storage.registry.types().size()][];
        this.file = file;
        this.parser = parser;
        this.references = storage.references;
        this.findings = findings;
    }

    /** A reference that a file gave as a number. Text with a high half equals no real guid. */
    public static Guid numeric(long id) {
        return new Guid(1, id, Long.toString(id));
    }

    public static boolean isNumeric(Guid target) {
        return target.text() != null && target.high() == 1;
    }

    /** Enters a trait's object, noting in {@code given} which fields it holds. */
    void begin(Entry target, TraitType<?> type, int index, FieldSet given) {
        FieldNames traitFields = type.fields();
        if (encoded[index] == null) {
            encoded[index] = new SerializedString[traitFields.size()];
            Arrays.setAll(encoded[index], field -> new SerializedString(traitFields.name(field)));
        }
        encodedFields = encoded[index];
        entry = target;
        trait = type.name();
        patches.clear();
        path.begin(traitFields, given);
    }

    /** Whether every object and array that was entered has been left. */
    boolean isDone() {
        return path.isEmpty();
    }

    @Override
    public boolean readBoolean(boolean fallback) {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_TRUE || token == JsonToken.VALUE_FALSE) {
            return token == JsonToken.VALUE_TRUE;
        }
        keepWrong("true or false");
        return fallback;
    }

    @Override
    public int readInt(int fallback, int min, int max) {
        return (int) readWhole(fallback, min, max);
    }

    @Override
    public long readLong(long fallback) {
        return readWhole(fallback, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    private long readWhole(long fallback, long min, long max) {
        try {
            if (parser.currentToken().isNumeric()) {
                boolean plain = parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
                Long whole = plain ? null : exactWhole();
                long value = plain ? parser.getLongValue() : whole == null ? 0 : whole;
                if ((plain || whole != null) && value >= min && value <= max) {
                    return value;
                }
            }
        } catch (IOException failure) {
            throw broken(failure);
        }
        keepWrong("a whole number from " + min + " to " + max);
        return fallback;
    }

    /** The value of text such as 3.0 or 1e3, or null if it is no whole number that fits. */
    private @Nullable Long exactWhole() throws IOException {
        try {
            return new BigDecimal(parser.getText()).longValueExact();
        } catch (ArithmeticException | NumberFormatException notWhole) {
            return null;
        }
    }

    @Override
    public float readFloat(float fallback) {
        try {
            if (!parser.currentToken().isNumeric()) {
                return (float) readNonFinite(fallback);
            }
            float value = parser.getFloatValue();
            if (Float.isFinite(value)) {
                return value;
            }
        } catch (IOException failure) {
            throw broken(failure);
        }
        keepWrong("a number that fits a float");
        return fallback;
    }

    @Override
    public double readDouble(double fallback) {
        try {
            if (!parser.currentToken().isNumeric()) {
                return readNonFinite(fallback);
            }
            double value = parser.getDoubleValue();
            if (Double.isFinite(value)) {
                return value;
            }
        } catch (IOException failure) {
            throw broken(failure);
        }
        keepWrong("a number that fits a double");
        return fallback;
    }

    private double readNonFinite(double fallback) {
        String text = text();
        if ("NaN".equals(text) || "Infinity".equals(text) || "-Infinity".equals(text)) {
            return Double.parseDouble(text);
        }
        keepWrong("a number");
        return fallback;
    }

    @Override
    public char readChar(char fallback) {
        String text = text();
        if (text != null && text.length() == 1) {
            return text.charAt(0);
        }
        keepWrong("a string of one character");
        return fallback;
    }

    @Override
    public String readString(String fallback) {
        String text = text();
        if (text == null) {
            keepWrong("a string");
        }
        return text == null ? fallback : text;
    }

    @Override
    public byte[] readBytes(byte[] fallback) {
        String text = text();
        try {
            if (text != null) {
                return Base64.getDecoder().decode(text);
            }
        } catch (IllegalArgumentException notBase64) {
            keepWrong("Base64 text (" + notBase64.getMessage() + ")");
            return fallback;
        }
        keepWrong("Base64 text");
        return fallback;
    }

    @Override
    public int readRgb(int fallback) {
        String text = text();
        if (text != null && HEX_COLOUR.matcher(text).matches()) {
            return Integer.parseInt(text.substring(1), 16);
        }
        if (parser.currentToken().isNumeric()) {
            return readInt(fallback);
        }
        keepWrong("a colour, as a number or \"#rrggbb\"");
        return fallback;
    }

    @Override
    public int readEnum(FieldNames names, int fallback) {
        String text = text();
        int index = text == null ? -1 : names.indexOf(text);
        if (index >= 0) {
            return index;
        }
        List<String> options = names.all();
        if (text == null || !retires(text, options)) {
            keepWrong("one of " + options);
        }
        return fallback;
    }

    /** Whether the item that is being read goes, because it names a constant that is none of these. */
    abstract boolean retires(String name, List<String> options);

    @Override
    public long readEntity(long fallback) {
        int wrongBefore = patches.size();
        Guid target = readTarget();
        if (target == null) {
            return patches.size() > wrongBefore ? fallback : 0;
        }
        return references.tokenFor(entry.entity, target);
    }

    /** Null for none. */
    private @Nullable Guid readTarget() {
        try {
            if (parser.currentToken() == JsonToken.VALUE_STRING) {
                int length = parser.getTextLength();
                return length == 0 ? null : Guid.of(parser.getTextCharacters(), parser.getTextOffset(), length);
            }
            Long id = parser.currentToken().isNumeric() ? exactWhole() : null;
            if (id != null && id >= 0) {
                return id == 0 ? null : numeric(id);
            }
        } catch (IOException failure) {
            throw broken(failure);
        }
        keepWrong("an entity's guid, or \"\" for none");
        return null;
    }

    @Override
    public void readWorldOwned(String field) {
        switch (field) {
            case "isActive" -> entry.active = readBoolean(entry.active);
            case "parentId" -> entry.parent = readTarget();
            default -> {
                Guid guid = readTarget();
                entry.guid = guid != null && guid.text() != null ? Guid.of(guid.toString()) : guid;
            }
        }
    }

    @Override
    public boolean beginObject() {
        return enter(JsonToken.START_OBJECT, "an object");
    }

    @Override
    public boolean beginArray() {
        return enter(JsonToken.START_ARRAY, "a list");
    }

    private boolean enter(JsonToken opening, String expected) {
        if (parser.currentToken() != opening) {
            keepWrong(expected);
            return false;
        }
        path.enter();
        return true;
    }

    @Override
    public int nextField(FieldNames names) {
        try {
            while (true) {
                int expected = path.expectedField();
                // Files mostly list fields in order, and matching the bytes of one name is quicker than looking it up.
                boolean guessed = expected >= 0 && expected < encodedFields.length;
                if (guessed && parser.nextFieldName(encodedFields[expected])) {
                    path.moveToExpectedField();
                    parser.nextToken();
                    return expected;
                }
                if ((guessed ? parser.currentToken() : parser.nextToken()) != JsonToken.FIELD_NAME) {
                    break;
                }
                String key = parser.currentName();
                int index = names.indexOf(key);
                if (index >= 0 ? !path.moveToField(names, index) : !path.moveToKey(key)) {
                    throw repeated(index >= 0 ? names.name(index) : key);
                }
                parser.nextToken();
                if (index >= 0) {
                    return index;
                }
                keepUnknown();
            }
        } catch (IOException failure) {
            throw broken(failure);
        }
        path.leave();
        return -1;
    }

    @Override
    public @Nullable String nextKey() {
        try {
            String key = parser.nextFieldName();
            if (key == null) {
                path.leave();
            } else if (path.moveToKey(key)) {
                parser.nextToken();
            } else {
                throw repeated(key);
            }
            return key;
        } catch (IOException failure) {
            throw broken(failure);
        }
    }

    @Override
    public boolean nextItem() {
        try {
            if (parser.nextToken() == JsonToken.END_ARRAY) {
                path.leave();
                return false;
            }
        } catch (IOException failure) {
            throw broken(failure);
        }
        path.moveToNextItem();
        return true;
    }

    final @Nullable String text() {
        try {
            return parser.currentToken() != JsonToken.VALUE_STRING
                    ? null
                    : parser.getTextLength() == 0 ? "" : parser.getText();
        } catch (IOException failure) {
            throw broken(failure);
        }
    }

    private void keepUnknown() {
        Place place = Json.place(file, parser);
        patches.add(Patch.unguarded(path.steps(), readTree(), Patch.Kind.UNKNOWN));
        findings.warn(
                "unknown-field",
                place,
                trait + path + " is not a saved field. It is kept as it is. If the field was renamed, give it"
                        + " @FormerName.");
    }

    final void keepWrong(String expected) {
        Place place = Json.place(file, parser);
        JsonNode raw = readTree();
        keepWrong(expected, JsonTrees.describe(raw), place, raw);
    }

    final void keepWrong(String expected, String given, Place place, JsonNode raw) {
        patches.add(Patch.unguarded(path.steps(), raw, Patch.Kind.WRONG));
        findings.warn(
                "wrong-type",
                place,
                trait + path + " should be " + expected + ", not " + given
                        + ". The world goes without it, and the file keeps it until the game sets another.");
    }

    JsonNode readTree() {
        try {
            return JsonTrees.read(parser);
        } catch (IOException failure) {
            throw broken(failure);
        }
    }

    private ProblemException repeated(String key) {
        return new ProblemException(Json.repeatedKey(Json.place(file, parser), key), null);
    }

    final ProblemException broken(IOException failure) {
        return Json.broken(file, failure, parser);
    }
}
