package dev.diorama.processor.declared;

import dev.diorama.processor.model.Field;
import dev.diorama.processor.model.RecordType;
import dev.diorama.processor.model.TraitName;
import java.util.List;

/**
 * All that the emitters know of a trait.
 *
 * @param warnings the compiler warnings that merely naming the trait's types would raise
 */
public record TraitModel(
        TraitName name,
        List<String> formerNames,
        boolean singleton,
        List<TraitName> requires,
        List<Field> fields,
        String doc,
        List<String> warnings) {
    /** The name of the runtime's {@code TraitType.Category}. */
    public String category() {
        if (singleton) {
            return "RESOURCE";
        }
        return fields.isEmpty() ? "TAG" : "COMPONENT";
    }

    /** The trait as a record. */
    public RecordType asRecord() {
        return new RecordType(name.type(), fields, false);
    }
}
