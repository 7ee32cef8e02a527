package dev.diorama.generated;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Invents the traits of a game, with the names most likely to upset generated code, and a class {@code Samples} that
 * holds random values of them.
 */
final class Invention {
    private static final String TYPE_NAMES =
            "List String Object Override System Float Long Integer Columns Cursor Values"
                    + " ValueForm ValueForms FieldNames Storage Category World Filter Loop Chunk TYPE FIELDS SCHEMA A Nullable"
                    + " AssertionError Class OnMissing TraitType TraitSchema SuppressWarnings XItem X_FORM row value in index"
                    + " velocity source $Cash Gr\u00f6\u00dfe \u4f4d\u7f6e Point Health Path Mode Slot Team Door Lamp Wind";
    private static final String FIELD_NAMES =
            "x X xX x_ row in out value field index other stored mapper visitor columns"
                    + " capacity entities flags type from fromRow source that get set of find has read write reset equals bindTo"
                    + " moveToRow rowToRead to string hash code java dev invented yield record var List Values TYPE FIELDS X_FORM"
                    + " velocity xMemo memo assets $ $L __ \u00e9t\u00e9 \u4f4d\u7f6e world cursor entity";
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final String MARK = "@dev.diorama.annotations.";

    /** A value in Java source, and as a file would hold it; null where no default can say it. */
    private record Value(String java, JsonNode json) {}

    /** A field's type, with the annotations that go with it. */
    private record Shape(String marks, String type, String boxed, Supplier<Value> values) {}

    private final Random random;
    private final Project project;
    private final List<String> typeNames;

    Invention(long seed, Project project) {
        this.random = new Random(seed);
        this.project = project;
        this.typeNames = shuffled(TYPE_NAMES);
        // Each type is a file, and not every locale can name one outside ASCII.
        CharsetEncoder fileNames =
                Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8")).newEncoder();
        typeNames.removeIf(name -> !fileNames.canEncode(name));
    }

    /** Writes the sources. {@code Samples.values(entities)} gives records, and {@code defaults()} the declared defaults. */
    void write(int traits, int valuesEach) throws IOException {
        List<String> values = new ArrayList<>();
        List<String> defaults = new ArrayList<>();
        StringBuilder methods = new StringBuilder();
        for (int trait = 0; trait < traits; trait++) {
            Shape shape = record(MARK + "Trait ", 0, defaults);
            for (int count = 0; count < valuesEach; count++) {
                values.add("value" + values.size() + "(ids)");
                methods.append("static java.lang.Record value%d(long[] ids) { return %s; }\n"
                        .formatted(values.size() - 1, shape.values().get().java()));
            }
        }
        project.add("codecs.Bits", """
                public class Bits implements FieldCodec<BitSet> {
                    public BitSet initial() { return new BitSet(); }
                    public BitSet read(ValueReader in) { return BitSet.valueOf(in.readBytes(new byte[0])); }
                    public void write(BitSet value, ValueWriter out) { out.writeBytes(value.toByteArray()); }
                    public BitSet copy(BitSet value) { return (BitSet) value.clone(); }
                }
                """).add("samples.Samples", """
                @SuppressWarnings({"unchecked", "rawtypes"}) @TraitModule public interface Samples {
                    static List<Record> values(long[] ids) { return List.of(%s); }
                    static List<List<Object>> defaults() { return List.of(%s); }
                    %s
                }
                """.formatted(
                        String.join(", ", values), String.join(",\n", defaults), methods));
    }

    private Shape shape(int depth) throws IOException {
        return switch (random.nextInt(depth < 3 ? 28 : 16)) {
            case 0 ->
                plain("", "boolean", "Boolean", () -> {
                    boolean value = random.nextBoolean();
                    return new Value("" + value, JSON.booleanNode(value));
                });
            case 1 -> plain("", "byte", "Byte", () -> whole("(byte) %d", edgyLong(8)));
            case 2 -> plain("", "short", "Short", () -> whole("(short) %d", edgyLong(16)));
            case 3 -> plain("", "int", "Integer", () -> whole("%d", edgyLong(32)));
            case 4 -> plain("", "long", "Long", () -> whole("%dL", edgyLong(64)));
            case 5 -> plain("", "float", "Float", this::randomFloat);
            case 6 -> plain("", "double", "Double", this::randomDouble);
            case 7 ->
                plain("", "char", "Character", () -> {
                    char value = randomChar();
                    return new Value("(char) " + (int) value, JSON.textNode("" + value));
                });
            case 8 -> plain("", "java.lang.String", "String", this::randomString);
            case 9 ->
                plain(
                        MARK + "AssetRef(\"sound\") ",
                        "java.lang.String",
                        "String",
                        () -> new Value("\"\"", JSON.textNode("")));
            case 10 -> plain(MARK + "Rgb ", "int", "Integer", () -> whole("%d", random.nextInt(1 << 24)));
            case 11, 12 ->
                plain(MARK + "EntityId ", "long", "Long", () -> new Value("ids[" + random.nextInt(4) + "]", null));
            case 13 ->
                new Shape(
                        MARK + "SavedWith(codecs.Bits.class) ",
                        "java.util.BitSet",
                        "java.util.BitSet",
                        () -> new Value("java.util.BitSet.valueOf(new long[] {" + random.nextLong() + "L})", null));
            case 14 -> uuid();
            case 15 -> vector();
            case 16 -> choice();
            case 17, 18 -> record("", depth + 1, new ArrayList<>());
            case 19, 20 -> sealed(depth + 1);
            case 21 -> set(shape(depth + 1));
            case 22 -> optional(shape(depth + 1));
            case 23 -> array(shape(depth + 1));
            case 24, 25 -> map(shape(depth + 1));
            default -> list(shape(depth + 1));
        };
    }

    private Shape record(String marks, int depth, List<String> defaults) throws IOException {
        return record(marks, "", depth, defaults);
    }

    private Shape record(String marks, String parent, int depth, List<String> defaults) throws IOException {
        String name = nextTypeName();
        List<String> fieldNames = shuffled(FIELD_NAMES).stream()
                .filter(field -> parent.isEmpty() || !field.equals("type"))
                .limit(random.nextInt(depth == 0 ? 10 : 4))
                .toList();
        List<Shape> shapes = new ArrayList<>();
        List<String> components = new ArrayList<>();
        for (String field : fieldNames) {
            Shape shape = shape(depth);
            Value initial = shape.values().get();
            String declared = "";
            if (initial.json() != null && random.nextBoolean()) {
                JsonNode json = initial.json();
                declared = MARK + "Default(" + literal(json.isTextual() ? json.asText() : json.toString()) + ") ";
                declared = json.isNull() ? "" : declared;
                defaults.add("List.<Object>of(invented.%s.class, \"%s\", %s)".formatted(name, field, initial.java()));
            }
            shapes.add(shape);
            components.add(declared + shape.marks() + shape.type() + " " + field);
        }
        declare(
                name,
                "%spublic record %s(%s) %s {}"
                        .formatted(
                                marks,
                                name,
                                String.join(",\n", components),
                                parent.isEmpty() ? "" : "implements " + parent));
        return new Shape("", "invented." + name, "invented." + name, () -> {
            List<Value> parts =
                    shapes.stream().map(shape -> shape.values().get()).toList();
            ObjectNode json = JSON.objectNode();
            for (int index = 0; index < parts.size(); index++) {
                json.set(fieldNames.get(index), parts.get(index).json());
            }
            return composite("new invented." + name, parts, json);
        });
    }

    private Shape choice() throws IOException {
        String name = nextTypeName();
        List<String> constants = shuffled(FIELD_NAMES).subList(0, 1 + random.nextInt(4));
        declare(
                name,
                "public enum %s { %s }"
                        .formatted(
                                name,
                                constants.stream()
                                        .map(constant -> MARK + "SavedName(\"the-" + constant + "\") " + constant)
                                        .collect(Collectors.joining(", "))));
        return new Shape("", "invented." + name, "invented." + name, () -> {
            String constant = constants.get(random.nextInt(constants.size()));
            return new Value("invented." + name + "." + constant, JSON.textNode("the-" + constant));
        });
    }

    private Shape list(Shape item) {
        String type = "java.util.List<" + item.boxed() + ">";
        return new Shape(item.marks(), type, type, () -> {
            List<Value> items =
                    Stream.generate(item.values()).limit(random.nextInt(3)).toList();
            ArrayNode json = JSON.arrayNode();
            items.forEach(value -> json.add(value.json()));
            return composite("java.util.List.<" + item.boxed() + ">of", items, json);
        });
    }

    private Shape uuid() {
        return new Shape("", "java.util.UUID", "java.util.UUID", () -> {
            UUID id = new UUID(edgyLong(64), edgyLong(64));
            return new Value("java.util.UUID.fromString(\"" + id + "\")", JSON.textNode(id.toString()));
        });
    }

    private Shape vector() {
        return new Shape("", "org.joml.Vector2f", "org.joml.Vector2f", () -> {
            List<Value> parts = List.of(randomFloat(), randomFloat());
            ObjectNode json = JSON.objectNode()
                    .<ObjectNode>set("x", parts.get(0).json())
                    .set("y", parts.get(1).json());
            return composite("new org.joml.Vector2f", parts, json);
        });
    }

    private Shape sealed(int depth) throws IOException {
        String name = nextTypeName();
        List<Shape> cases = new ArrayList<>();
        for (int count = random.nextInt(3); count >= 0; count--) {
            cases.add(record(MARK + "SavedName(\"case-" + cases.size() + "\") ", name, depth, new ArrayList<>()));
        }
        declare(
                name,
                "public sealed interface %s permits %s {}"
                        .formatted(
                                name,
                                cases.stream()
                                        .map(each -> each.type().replace("invented.", ""))
                                        .collect(Collectors.joining(", "))));
        return new Shape("", "invented." + name, "invented." + name, () -> {
            int index = random.nextInt(cases.size());
            Value value = cases.get(index).values().get();
            return new Value(
                    value.java(),
                    value.json() instanceof ObjectNode fields ? fields.put("type", "case-" + index) : null);
        });
    }

    /** Of at most one item, since two random ones may be alike. */
    private Shape set(Shape item) {
        String type = "java.util.Set<" + item.boxed() + ">";
        return new Shape(item.marks(), type, type, () -> {
            Value only = item.values().get();
            return isNone(only) || random.nextInt(4) == 0
                    ? new Value("java.util.Set.<" + item.boxed() + ">of()", JSON.arrayNode())
                    : composite(
                            "java.util.Set.<" + item.boxed() + ">of",
                            List.of(only),
                            JSON.arrayNode().add(only.json()));
        });
    }

    private Shape optional(Shape item) {
        if (item.type().startsWith("java.util.Optional") && !item.type().endsWith("]")) {
            return item;
        }
        String type = "java.util.Optional<" + item.boxed() + ">";
        return new Shape(item.marks(), type, type, () -> {
            Value held = item.values().get();
            return isNone(held) || random.nextInt(4) == 0
                    ? new Value("java.util.Optional.<" + item.boxed() + ">empty()", JSON.nullNode())
                    : new Value("java.util.Optional.<" + item.boxed() + ">of(" + held.java() + ")", held.json());
        });
    }

    private static boolean isNone(Value value) {
        return value.java().equals("ids[0]");
    }

    private Shape array(Shape item) {
        String type = item.type() + "[]";
        String erased = type.replaceAll("<.*>", "");
        return new Shape(item.marks(), type, type, () -> {
            List<Value> items =
                    Stream.generate(item.values()).limit(random.nextInt(3)).toList();
            ArrayNode json = JSON.arrayNode();
            items.forEach(value -> json.add(value.json()));
            Value joined = composite("", items, json);
            String listed = joined.java().substring(1, joined.java().length() - 1);
            return new Value(
                    (erased.equals(type) ? "" : "(" + type + ") ") + "new " + erased + " {" + listed + "}",
                    joined.json());
        });
    }

    private Shape map(Shape item) throws IOException {
        Shape key = switch (random.nextInt(5)) {
            case 0 -> choice();
            case 1 -> uuid();
            case 2 -> plain("", "short", "Short", () -> whole("(short) %d", edgyLong(16)));
            case 3 -> plain("", "java.lang.String", "String", this::randomKey);
            default ->
                item.marks().isEmpty() && !item.type().matches("(?i).*\\blong\\b.*")
                        ? plain(
                                MARK + "EntityId ",
                                "long",
                                "Long",
                                () -> new Value("ids[" + (1 + random.nextInt(3)) + "]", null))
                        : uuid();
        };
        String arguments = "<" + key.boxed() + ", " + item.boxed() + ">";
        return new Shape(item.marks() + key.marks(), "java.util.Map" + arguments, "java.util.Map" + arguments, () -> {
            Map<String, Value> keys = new LinkedHashMap<>();
            Stream.generate(key.values()).limit(random.nextInt(4)).forEach(each -> keys.put(each.java(), each));
            List<Value> parts = new ArrayList<>();
            ObjectNode json = JSON.objectNode();
            for (Value each : keys.values()) {
                Value held = item.values().get();
                parts.addAll(List.of(each, held));
                json.set(each.json() == null ? "" : each.json().asText(), held.json());
            }
            return composite("java.util.Map." + arguments + "of", parts, json);
        });
    }

    private static Value composite(String maker, List<Value> parts, JsonNode json) {
        return new Value(
                parts.stream().map(Value::java).collect(Collectors.joining(", ", maker + "(", ")")),
                parts.stream().allMatch(part -> part.json() != null) ? json : null);
    }

    private static Shape plain(String marks, String type, String boxed, Supplier<Value> values) {
        return new Shape(marks, type, "java.lang." + boxed, values);
    }

    private static Value whole(String format, long value) {
        return new Value(format.formatted(value), JSON.numberNode(value));
    }

    private long edgyLong(int bits) {
        long min = -1L << (bits - 1);
        return pick(List.of(min, ~min, 0L, random.nextLong() >> (64 - bits)));
    }

    private Value randomFloat() {
        float value = pick(List.of(
                Float.NaN,
                Float.NEGATIVE_INFINITY,
                -0f,
                Float.MIN_VALUE,
                Float.MAX_VALUE,
                0.1f,
                Float.intBitsToFloat(random.nextInt()),
                random.nextFloat()));
        return new Value(
                "Float.intBitsToFloat(" + Float.floatToIntBits(value) + ")",
                Float.isFinite(value) ? JSON.numberNode(value) : JSON.textNode("" + value));
    }

    private Value randomDouble() {
        double value = pick(List.of(
                Double.NaN,
                Double.POSITIVE_INFINITY,
                -0d,
                Double.MIN_VALUE,
                1e21,
                Double.longBitsToDouble(random.nextLong()),
                random.nextDouble()));
        return new Value(
                "Double.longBitsToDouble(" + Double.doubleToLongBits(value) + "L)",
                Double.isFinite(value) ? JSON.numberNode(value) : JSON.textNode("" + value));
    }

    private char randomChar() {
        return pick(List.of(
                '\0', '\n', '\r', '"', '\'', '\\', '$', 'u', '\u2028', '\ud83d', (char) random.nextInt(1 << 16)));
    }

    private Value randomKey() {
        String text = randomString().json().asText().replaceAll("\\p{Cs}", "");
        return new Value(literal(text), JSON.textNode(text));
    }

    private Value randomString() {
        String text = Stream.generate(() -> "" + randomChar())
                .limit(random.nextInt(5))
                .collect(Collectors.joining());
        return new Value(literal(text), JSON.textNode(text));
    }

    private static String literal(String text) {
        return text.chars()
                .mapToObj(unit -> (unit < 256 ? "\\%03o" : "\\u%04x").formatted(unit))
                .collect(Collectors.joining("", "\"", "\""));
    }

    private void declare(String name, String text) throws IOException {
        project.addVerbatim("invented." + name, "package invented;\n" + text);
    }

    private String nextTypeName() {
        return typeNames.isEmpty() ? "T" + random.nextInt(Integer.MAX_VALUE) : typeNames.remove(0);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private List<String> shuffled(String names) {
        List<String> list = new ArrayList<>(List.of(names.split(" ", -1)));
        Collections.shuffle(list, random);
        return list;
    }
}
