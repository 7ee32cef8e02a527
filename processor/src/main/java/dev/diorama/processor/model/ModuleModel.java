package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.SortedMap;

/**
 * A {@code @TraitModule}.
 *
 * @param stem the module's package and simple name
 * @param traits its traits, in the order of their saved names
 * @param lints the compiler warnings that the index would raise
 */
public record ModuleModel(ClassName stem, List<TraitName> traits, List<String> lints) {
    /** The generated index, such as {@code GameTraits}. */
    public ClassName index() {
        return stem.peerClass(stem.simpleName() + "Traits");
    }

    /** The schema entries of a module's traits, and of those that every scene may use, by saved name. */
    public record Schemas(SortedMap<String, JsonNode> own, SortedMap<String, JsonNode> builtIn) {}
}
