package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import dev.diorama.annotations.OnDestroy;
import dev.diorama.annotations.OnMissing;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Json;
import dev.diorama.processor.code.Source;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** An {@code @EntityId}. */
public record EntityType(OnMissing onMissing, OnDestroy onDestroy, List<TraitName> requires) implements ScalarBacked {
    @Override
    public Scalar scalar() {
        return Scalar.LONG;
    }

    @Override
    public JsonNode impliedDefault() {
        return TextNode.valueOf("");
    }

    @Override
    public JsonNode completeDefault(JsonNode value) throws Defaults.Invalid {
        String wanted = "none, since a reference always starts as no entity";
        return Defaults.require(value.equals(impliedDefault()), value, wanted);
    }

    @Override
    public ObjectNode schema() {
        ObjectNode entry = SchemaKind.ENTITY.entry();
        entry.put("onMissing", onMissing == OnMissing.CLEAR ? "clear" : "stripTrait");
        if (onDestroy != OnDestroy.KEEP) {
            entry.put(
                    "onDestroy",
                    onDestroy == OnDestroy.REMOVE_TRAIT
                            ? "removeTrait"
                            : onDestroy.name().toLowerCase(Locale.ROOT));
        }
        return Json.putStrings(entry, "requires", TraitName.savedNames(requires));
    }

    @Override
    public CodeBlock literal(FieldSite site, JsonNode value) {
        return CodeBlock.of("0L");
    }

    @Override
    public CodeBlock form(FieldSite site) {
        return CodeBlock.of("$T.entity($L)", Api.VALUE_FORMS, reference(site));
    }

    @Override
    public Optional<FieldSpec.Builder> constant(FieldSite site) {
        FieldSpec.Builder constant = FieldSpec.builder(Api.REFERENCE_FIELD, site.member("_REFERENCE"));
        return Optional.of(constant.initializer(reference(site)));
    }

    @Override
    public CodeBlock read(FieldSite site, CodeBlock fallback) {
        return CodeBlock.of("in.readEntity($L)", fallback);
    }

    @Override
    public CodeBlock write(FieldSite site, CodeBlock value) {
        return CodeBlock.of("out.writeEntity($L)", value);
    }

    @Override
    public CodeBlock accept(FieldSite site, CodeBlock value, CodeBlock held) {
        return site.check("entity", value);
    }

    @Override
    public CodeBlock remap(FieldSite site, CodeBlock stored, CodeBlock mapper) {
        String reference = site.member("_REFERENCE");
        return CodeBlock.of("$T.remap($L, $T.$L, $L)", Api.VALUES, stored, site.token(), reference, mapper);
    }

    private CodeBlock reference(FieldSite site) {
        CodeBlock path = Source.string(site.savedPath());
        CodeBlock traits = TraitName.classList(requires);
        return CodeBlock.of(
                "new $T($L,$W$T.$L,$W$T.$L,$W$L)",
                Api.REFERENCE_FIELD,
                path,
                OnMissing.class,
                onMissing,
                OnDestroy.class,
                onDestroy,
                traits);
    }
}
