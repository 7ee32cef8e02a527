package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.palantir.javapoet.CodeBlock;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Source;

/** An {@code @AssetRef}. */
public record AssetType(String kind) implements ScalarBacked {
    @Override
    public Scalar scalar() {
        return Scalar.STRING;
    }

    @Override
    public ObjectNode schema() {
        return SchemaKind.ASSET.entry().put("asset", kind);
    }

    @Override
    public CodeBlock form(FieldSite site) {
        return CodeBlock.of("$T.asset($L)", Api.VALUE_FORMS, Source.string(kind));
    }

    @Override
    public CodeBlock visitAssets(FieldSite site, CodeBlock value) {
        return CodeBlock.of("visitor.visit($L, $L)", Source.string(kind), value);
    }
}
