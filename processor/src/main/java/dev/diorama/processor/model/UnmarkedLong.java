package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.palantir.javapoet.CodeBlock;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Source;

/** A long that is not declared to be or not to be an entity, so a save looks at whether it holds one. */
public record UnmarkedLong() implements ScalarBacked {
    @Override
    public Scalar scalar() {
        return Scalar.LONG;
    }

    @Override
    public ObjectNode schema() {
        return Scalar.LONG.schema();
    }

    @Override
    public CodeBlock form(FieldSite site) {
        return CodeBlock.of("$T.unmarkedLong($L)", Api.VALUE_FORMS, Source.string(site.label()));
    }

    @Override
    public CodeBlock write(FieldSite site, CodeBlock value) {
        return CodeBlock.of("$T.writeUnmarked($L, $L, out)", Api.VALUE_FORMS, value, Source.string(site.label()));
    }
}
