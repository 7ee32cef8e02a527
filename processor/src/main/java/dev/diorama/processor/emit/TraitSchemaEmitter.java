package dev.diorama.processor.emit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.processor.code.Json;
import dev.diorama.processor.declared.ModuleModel;
import dev.diorama.processor.declared.TraitModel;
import dev.diorama.processor.model.TraitName;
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
        Json.putStrings(entry, "requires", TraitName.savedNames(trait.requires()));
        entry.set("fields", trait.asRecord().schema().get("fields"));
        return Json.compact(entry);
    }
}
