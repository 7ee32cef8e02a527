package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Source;
import java.util.List;

/** Where a field stands in the generated code: what a {@link ValueType} needs to know to write code for it. */
public interface FieldSite {
    Field field();

    String label();

    String savedPath();

    /** The fields of the record that this field is. */
    List<? extends FieldSite> recordFields();

    /** The site of a record that this field is or holds. */
    FieldSite of(RecordType record);

    /** The expression that builds a value of this field, given as a file would hold it. */
    CodeBlock literal(JsonNode value);

    /** The class that declares the members. */
    ClassName token();

    /** The name of a constant or nested class that serves this field. */
    String member(String suffix);

    default CodeBlock formConstant() {
        return CodeBlock.of("$T.$L", token(), member("_FORM"));
    }

    /** Passes a value through a check of the runtime's {@code Values}, which names this field if it fails. */
    default CodeBlock check(String method, CodeBlock value) {
        return CodeBlock.of("$T.$L($L, $L)", Api.VALUES, method, value, Source.string(label()));
    }
}
