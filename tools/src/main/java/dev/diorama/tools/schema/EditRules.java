package dev.diorama.tools.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.Overrides;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.problem.Problem;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What an edit may do to an entity's traits, whether {@code mutate} makes it in a file or the editor in a world. An
 * objection says why an edit is refused, and is null if it is not. Traits go by their current names.
 */
public record EditRules(Schema schema) {
    /** Makes the exception with which the caller refuses a value. */
    public interface Refuser {
        RuntimeException refusal(String code, JsonNode at, String message);
    }

    /** To adding, setting or removing the trait on an entity that exists. */
    public static @Nullable String objectionToEditing(String trait) {
        return trait.equals(Entries.INSTANCE) ? "The loader maintains PrefabInstance." : objectionToName(trait);
    }

    public static @Nullable String objectionToName(String trait) {
        return trait.isBlank() ? "A trait needs a name." : null;
    }

    /** To giving one field a new value. */
    public static @Nullable String objectionToChanging(String trait, String field) {
        boolean isGuid = trait.equals(Entries.ATTRIBUTES) && field.equals("guid");
        return isGuid
                ? "An entity's guid cannot change, since references to it would break."
                : objectionToEditing(trait);
    }

    /** To an entity that has a parent gaining a trait, or one that has the trait gaining a parent. */
    public static @Nullable String objectionToChildWith(Predicate<String> has) {
        return has.test("Persistent") ? "Only a root can be persistent; its descendants come with it." : null;
    }

    /** {@code has} tells the entity's traits. */
    public @Nullable String objectionToRemoving(String trait, Predicate<String> has) {
        if (trait.equals("Transform") || trait.equals(Entries.ATTRIBUTES)) {
            return trait + " is a core trait and cannot be removed.";
        }
        FieldSchema going = schema.trait(trait);
        for (FieldSchema other : schema.traits()) {
            boolean isMutual = going != null && going.requires.contains(other.name);
            if (other.requires.contains(trait) && !isMutual && has.test(other.name)) {
                return other.name + " requires " + trait + ". Remove " + other.name + " first.";
            }
        }
        return objectionToEditing(trait);
    }

    /**
     * Refuses the first field that is unknown or has a value that validation or one of the game's codecs would not
     * take. The fields of a trait that the schema lacks pass.
     *
     * @param spelling gives what is to stand in place of each well-typed value that is neither a record nor a list
     */
    public void checkValues(
            String trait, ObjectNode fields, BiFunction<FieldSchema, JsonNode, JsonNode> spelling, Refuser refuser) {
        new TraitWalk(schema) {
            @Override
            public void mismatch(String code, JsonNode at, String message) {
                throw refuser.refusal(code, at, message);
            }

            @Override
            public JsonNode leaf(String path, FieldSchema field, JsonNode value) {
                return spelling.apply(field, value);
            }
        }.trait(trait, fields);
        FieldSchema known = schema.trait(trait);
        if (known != null && known.entry.findValuesAsText("kind").contains("codec")) {
            for (Problem found : read(trait, fields)) {
                if (found.code().equals("wrong-type")) {
                    throw refuser.refusal(
                            found.code(), fields, found.message().replaceFirst(" The world goes without.*", ""));
                }
            }
        }
    }

    /** Only reading a value tells what a codec makes of it. */
    private List<Problem> read(String trait, ObjectNode fields) {
        Storage scratch = new Storage(schema.registry(), problem -> {});
        LoadFindings found = new LoadFindings();
        long entity = scratch.spawner.spawn(scratch.primary());
        Overrides.read(
                scratch,
                new TraitWriter(schema.registry()),
                entity,
                JsonTrees.object().set(trait, fields),
                "",
                found);
        return found.list();
    }
}
