package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Json;
import dev.diorama.processor.code.Source;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sealed interface of records and enums.
 *
 * @param fallback the index of the case that stands in for one that is gone, or -1
 */
public record ChoiceType(ClassName javaType, List<Case> cases, int fallback) implements ValueType {
    /** The key that names the case in a file. */
    public static final String TYPE = "type";

    /**
     * A record, or one constant of an enum.
     *
     * @param owner that record or enum
     * @param record null for a constant
     */
    public record Case(
            MemberName name, ClassName owner, @Nullable RecordType record) {
        RecordType fields() {
            return record != null ? record : new RecordType(owner, List.of(), false);
        }
    }

    @Override
    public List<ValueType> parts() {
        return cases.stream()
                .map(Case::record)
                .filter(Objects::nonNull)
                .map(ValueType.class::cast)
                .toList();
    }

    @Override
    public List<TypeName> namedTypes() {
        return Stream.<TypeName>concat(Stream.of(javaType), cases.stream().map(Case::owner))
                .toList();
    }

    @Override
    public JsonNode impliedDefault() {
        return defaultOf(cases.get(0));
    }

    private static ObjectNode defaultOf(Case chosen) {
        return Json.object()
                .put(TYPE, chosen.name().saved())
                .setAll(chosen.fields().impliedDefault());
    }

    private Optional<Case> named(String name) {
        return Stream.concat(
                        cases.stream().filter(each -> each.name().inFiles().contains(name)),
                        cases.stream().filter(each -> each.name().java().equals(name)))
                .findFirst();
    }

    /** A case's name alone stands for that case at its defaults. */
    @Override
    public JsonNode completeDefault(JsonNode value) throws Defaults.Invalid {
        List<String> names = cases.stream().map(each -> each.name().saved()).toList();
        Case chosen = named((value.isObject() ? value.path(TYPE) : value).asText())
                .orElseThrow(() ->
                        Defaults.invalid(value, "one of " + names + ", or a JSON object with that as its \"type\""));
        ObjectNode fields =
                value instanceof ObjectNode object ? object.deepCopy().without(TYPE) : Json.object();
        return defaultOf(chosen).setAll((ObjectNode) chosen.fields().completeDefault(fields));
    }

    @Override
    public ObjectNode schema() {
        ObjectNode entry = SchemaKind.CHOICE.entry();
        ObjectNode entries = entry.putObject("cases");
        cases.forEach(each -> entries.set(
                each.name().saved(),
                Json.putStrings(
                        each.fields().schema(), "formerNames", each.name().former())));
        return fallback < 0
                ? entry
                : entry.put("fallback", cases.get(fallback).name().saved());
    }

    @Override
    public CodeBlock literal(FieldSite site, JsonNode value) {
        Case chosen = named(value.path(TYPE).asText()).orElseThrow();
        RecordType record = chosen.record();
        return record == null ? constant(chosen) : record.literal(site, value);
    }

    private static CodeBlock constant(Case chosen) {
        return CodeBlock.of("$T.$L", chosen.owner(), chosen.name().java());
    }

    @Override
    public CodeBlock form(FieldSite site) {
        Stream<CodeBlock> forms = cases.stream()
                .map(each -> each.record() != null
                        ? each.record().form(site)
                        : CodeBlock.of("$T.constant($L)", Api.RECORD_FORM, constant(each)));
        return CodeBlock.of(
                "new $T($L,$W$T.<$T<? extends $T>>of($L),$W$L,$W() -> $L)",
                Api.generic(Api.form("ChoiceForm"), javaType),
                MemberName.fieldNames(cases.stream().map(Case::name)),
                Api.LIST,
                Api.RECORD_FORM,
                javaType,
                Source.commas(forms),
                fallback >= 0,
                literal(site, defaultOf(cases.get(Math.max(0, fallback)))));
    }
}
