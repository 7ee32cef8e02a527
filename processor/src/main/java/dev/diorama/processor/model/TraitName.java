package dev.diorama.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.diorama.processor.code.Source;
import java.util.List;

/**
 * A trait, and the classes that are generated for it.
 *
 * @param type the record
 * @param saved the name in files
 * @param baseName the record's package and simple name, which the generated names extend
 */
public record TraitName(ClassName type, String saved, ClassName baseName) {
    /** The token's class, such as {@code VelocityTrait}. */
    public ClassName token() {
        return baseName.peerClass(baseName.simpleName() + "Trait");
    }

    /** The reading cursor. */
    public ClassName view() {
        return baseName.peerClass(baseName.simpleName() + "View");
    }

    /** The writing cursor. */
    public ClassName ref() {
        return baseName.peerClass(baseName.simpleName() + "Ref");
    }

    /** The columns, nested in the token. */
    public ClassName storage() {
        return token().nestedClass("Storage");
    }

    public static List<String> savedNames(List<TraitName> traits) {
        return traits.stream().map(TraitName::saved).toList();
    }

    /** The expression that lists the traits' classes. */
    public static CodeBlock classList(List<TraitName> traits) {
        return Source.listOf(traits.stream().map(trait -> CodeBlock.of("$T.class", trait.type)));
    }
}
