package dev.diorama.tools.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.CoreTraits;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.read.SchemaOnlyTrait;
import dev.diorama.problem.ProblemException;
import dev.diorama.spi.TraitType;
import dev.diorama.tiled.Tiled;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.trait.TraitSet;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known about traits without their classes. It always includes the built-in ones. Immutable. */
public final class Schema {
    private final Map<String, FieldSchema> traits = new TreeMap<>();
    private final Map<String, FieldSchema> byFormerName = new HashMap<>();
    private final boolean hasGameTraits;

    /** The traits whose classes were given. */
    private final List<TraitType<?>> compiled;

    private @Nullable TraitRegistry registry;

    private Schema(Map<String, JsonNode> entries, List<TraitType<?>> compiled, boolean hasGameTraits) {
        this.compiled = compiled;
        this.hasGameTraits = hasGameTraits;
        Map<String, JsonNode> all = new HashMap<>(entries);
        all.putAll(entriesOf(CoreTraits.ALL.types()));
        all.forEach((name, entry) -> traits.put(name, new FieldSchema(name, entry)));
        traits.values().forEach(trait -> trait.formerNames.forEach(former -> byFormerName.put(former, trait)));
    }

    /** The built-in traits alone. An unknown trait is then reported only when its name is close to one of theirs. */
    public static Schema builtIn() {
        return new Schema(Map.of(), List.of(), false);
    }

    /** A registry's traits. */
    public static Schema of(TraitRegistry registry) {
        return new Schema(
                entriesOf(registry.types()),
                registry.types(),
                registry.types().stream().anyMatch(Schema::isTheGames));
    }

    static boolean isTheGames(TraitType<?> type) {
        return !CoreTraits.ALL.types().contains(type)
                && !Tiled.MAPS.traits().types().contains(type);
    }

    /** Whether any of the game's own traits is known by its class. */
    public boolean hasGameClasses() {
        return compiled.stream().anyMatch(type -> !(type instanceof SchemaOnlyTrait) && isTheGames(type));
    }

    /** Whether Tiled maps can be read as scenes. */
    public boolean hasTiledTraits() {
        return compiled.containsAll(Tiled.MAPS.traits().types());
    }

    /** Reads an exported {@code <Module>.schema.json}, and closes the stream. */
    public static Schema read(String file, InputStream in) {
        JsonNode tree = JsonTrees.parse(file, in);
        JsonNode traits = tree.path("traits");
        if (!traits.isObject()) {
            throw notASchema(file, tree, "It has no \"traits\" object");
        }
        Map<String, JsonNode> entries = new HashMap<>();
        for (Map.Entry<String, JsonNode> trait : traits.properties()) {
            if (!trait.getValue().path("fields").isObject()) {
                throw notASchema(file, trait.getValue(), trait.getKey() + " has no \"fields\" object");
            }
            entries.put(trait.getKey(), trait.getValue());
        }
        return new Schema(entries, List.of(), true);
    }

    private static ProblemException notASchema(String file, JsonNode at, String why) {
        return new ProblemException(
                "not-a-schema",
                JsonTrees.placeOf(file, at),
                why + ". Give the file META-INF/diorama/<Module>.schema.json from the game's build.");
    }

    private static Map<String, JsonNode> entriesOf(List<TraitType<?>> types) {
        Map<String, JsonNode> entries = new HashMap<>();
        types.forEach(type -> entries.put(type.name(), JsonTrees.parse(type.name(), type.schemaJson())));
        return entries;
    }

    /** The traits of both, for a game with several modules. Where both have a name, {@code other} wins. */
    public Schema plus(Schema other) {
        Map<String, JsonNode> entries = new HashMap<>();
        traits.forEach((name, trait) -> entries.put(name, trait.entry));
        other.traits.forEach((name, trait) -> entries.put(name, trait.entry));
        return new Schema(
                entries,
                Stream.concat(compiled.stream(), other.compiled.stream()).toList(),
                hasGameTraits || other.hasGameTraits);
    }

    /** Every trait, for a world to load: by its class where that was given, and otherwise by its schema. */
    public synchronized TraitRegistry registry() {
        if (registry == null) {
            List<TraitType<?>> types = new ArrayList<>(compiled);
            types.addAll(CoreTraits.ALL.types());
            Map<String, Class<?>> keys = new HashMap<>();
            types.forEach(type -> keys.put(type.name(), type.valueClass()));
            Map<String, Class<Object>> made = new HashMap<>();
            traits.keySet().stream()
                    .filter(name -> !keys.containsKey(name))
                    .forEach(name -> made.put(name, SchemaTrait.newKey()));
            keys.putAll(made);
            Function<List<String>, List<Class<?>>> classesOf = names -> names.stream()
                    .filter(keys::containsKey)
                    .<Class<?>>map(keys::get)
                    .toList();
            made.forEach((name, key) ->
                    types.add(new SchemaTrait(Objects.requireNonNull(traits.get(name)), key, classesOf)));
            registry = TraitRegistry.of(new TraitSet("given to the tools", types));
        }
        return registry;
    }

    /** Whether the game's own traits were given. */
    public boolean hasGameTraits() {
        return hasGameTraits;
    }

    /** Each trait's name and entry, sorted: the {@code traits} object of the exported form. */
    public ObjectNode traitsJson() {
        ObjectNode json = JsonTrees.object();
        traits.forEach((name, trait) -> json.set(name, trait.entry.deepCopy()));
        return json;
    }

    /** The trait with this current or former name. */
    public @Nullable FieldSchema trait(String saved) {
        return traits.getOrDefault(saved, byFormerName.get(saved));
    }

    public String currentName(String saved) {
        FieldSchema trait = trait(saved);
        return trait == null ? saved : trait.name;
    }

    /** The key under which an object of traits holds a trait; its current name if it holds none. */
    public String keyIn(JsonNode held, String name) {
        FieldSchema trait = trait(name);
        if (trait != null && !held.has(trait.name)) {
            for (String former : trait.formerNames) {
                if (held.has(former)) {
                    return former;
                }
            }
        }
        return currentName(name);
    }

    public Set<String> names() {
        return traits.keySet();
    }

    Collection<FieldSchema> traits() {
        return traits.values();
    }
}
