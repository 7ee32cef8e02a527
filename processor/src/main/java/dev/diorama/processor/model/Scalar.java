package dev.diorama.processor.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.palantir.javapoet.CodeBlock;
import dev.diorama.processor.code.Api;

/** A primitive, a string or a colour. */
public enum Scalar implements ScalarBacked {
    BOOLEAN,
    BYTE,
    SHORT,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    CHAR,
    STRING,
    COLOR;

    /** Whether this is a plain number. */
    public boolean isNumber() {
        return compareTo(BYTE) >= 0 && compareTo(DOUBLE) <= 0;
    }

    @Override
    public Scalar scalar() {
        return this;
    }

    @Override
    public ObjectNode schema() {
        return SchemaKind.valueOf(name()).entry();
    }

    @Override
    public CodeBlock form(FieldSite site) {
        return CodeBlock.of("$T.$L", Api.VALUE_FORMS, this);
    }
}
