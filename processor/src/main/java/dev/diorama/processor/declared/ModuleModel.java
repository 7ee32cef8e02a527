package dev.diorama.processor.declared;

import com.fasterxml.jackson.databind.JsonNode;
import com.palantir.javapoet.ClassName;
import dev.diorama.processor.model.TraitName;
import java.util.List;
import java.util.SortedMap;

/**
 * A {@code @TraitModule}.
 *
 * @param baseName the module's package and simple name
 * @param traits its traits, in the order of their saved names
 * @param warnings the compiler warnings that the index would raise
 */
public record ModuleModel(ClassName baseName, List<TraitName> traits, List<String> warnings) {
    /** The generated index, such as {@code GameTraits}. */
    public ClassName index() {
        return baseName.peerClass(baseName.simpleName() + "Traits");
    }

    /** The schema entries of a module's traits, and of those that every scene may use, by saved name. */
    public record Schemas(SortedMap<String, JsonNode> own, SortedMap<String, JsonNode> builtIn) {}
}
