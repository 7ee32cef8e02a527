package dev.diorama.processor.emit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.annotations.OnMissing;
import dev.diorama.processor.model.Field;
import dev.diorama.processor.model.ModuleModel;
import dev.diorama.processor.model.Spelling;
import dev.diorama.processor.model.TraitModel;
import dev.diorama.processor.model.TraitName;
import dev.diorama.processor.model.ValueType;
import dev.diorama.processor.model.ValueType.Scalar;
import java.util.List;
import java.util.Locale;

/** Writes the trait schema, which tools read in place of a game's classes. */
public final class TraitSchemaEmitter {
    private TraitSchemaEmitter() {}

    /** The text of {@code <Module>.schema.json}. */
    public static String file(ModuleModel.Schemas schemas) {
        ObjectNode root = Json.object();
        root.putObject("traits").setAll(schemas.own());
        return Json.file(root);
    }

    static String entry(TraitModel trait) {
        ObjectNode entry = Json.object().put("category", trait.category().toLowerCase(Locale.ROOT));
        if (!trait.doc().isEmpty()) {
            entry.put("doc", trait.doc());
        }
        Json.putStrings(entry, "formerNames", trait.formerNames());
        Json.putStrings(
                entry,
                "requires",
                trait.requires().stream().map(TraitName::saved).toList());
        putFields(entry, trait.fields());
        return Json.compact(entry);
    }

    private static void putFields(ObjectNode owner, List<Field> fields) {
        ObjectNode entries = owner.putObject("fields");
        for (Field field : fields) {
            ObjectNode entry = describe(field.type());
            entries.set(field.name().saved(), entry);
            if (!field.initial().isMissingNode()) {
                entry.set("default", field.initial());
            }
            Json.putStrings(entry, "formerNames", field.name().former());
            if (field.runtimeOnly()) {
                entry.put("runtimeOnly", true);
            }
            if (field.worldOwned()) {
                entry.put("worldOwned", true);
            }
            ObjectNode number = entry;
            while (number.get("items") instanceof ObjectNode item) {
                number = item;
            }
            putBound(number, "min", field.bounds().min());
            putBound(number, "max", field.bounds().max());
            if (field.bounds().step() > 0) {
                putBound(number, "step", field.bounds().step());
            }
            if (!field.doc().isEmpty()) {
                entry.put("doc", field.doc());
            }
        }
    }

    private static ObjectNode describe(ValueType type) {
        ObjectNode entry = Json.object();
        if (type instanceof Scalar scalar) {
            String kind = scalar.name().toLowerCase(Locale.ROOT);
            String text = scalar == Scalar.CHAR ? "string" : kind;
            entry.put("type", scalar.isNumber() ? "number" : text).put("kind", kind);
        } else if (type instanceof ValueType.Asset asset) {
            entry.put("type", "string").put("kind", "asset").put("asset", asset.kind());
        } else if (type instanceof ValueType.Entity entity) {
            entry.put("type", "entityRef")
                    .put("kind", "entity")
                    .put("onMissing", entity.onMissing() == OnMissing.CLEAR ? "clear" : "stripTrait");
            Json.putStrings(
                    entry,
                    "requires",
                    entity.requires().stream().map(TraitName::saved).toList());
        } else if (type instanceof ValueType.Choice choice) {
            entry.put("type", "enum").put("kind", "enum");
            Json.putStrings(
                    entry,
                    "options",
                    choice.constants().stream().map(Spelling::saved).toList());
            for (Spelling constant : choice.constants()) {
                constant.former()
                        .forEach(former ->
                                entry.withObjectProperty("formerOptions").put(former, constant.saved()));
            }
        } else if (type instanceof ValueType.Nested nested) {
            putFields(entry.put("kind", "record"), nested.fields());
        } else if (type instanceof ValueType.Sequence list) {
            entry.put("kind", "list").set("items", describe(list.item()));
        } else {
            entry.put("kind", type instanceof ValueType.Coded ? "codec" : "object");
        }
        return entry;
    }

    private static void putBound(ObjectNode entry, String key, double bound) {
        if (Math.abs(bound) < 1e15 && bound == Math.rint(bound)) {
            entry.put(key, (long) bound);
        } else if (Double.isFinite(bound)) {
            entry.put(key, bound);
        }
    }
}
