package dev.diorama.processor.model;

import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A method of a view or a ref for one item of a collection.
 *
 * @param suffix what follows the field's name in the method's
 * @param returns null for an edit, whose code gives the field's new value
 * @param code an expression over the parameters, {@code $stored:L} and {@code $form:L}
 */
public record Helper(
        String suffix, String doc, @Nullable TypeName returns, List<ParameterSpec> parameters, String code) {
    static final ParameterSpec INDEX = parameter(TypeName.INT, "index");

    /** Whether its first parameter is an item or a key to look for. */
    public boolean seeks() {
        return Set.of("Contains", "Get", "Put", "Remove").contains(suffix);
    }

    static ParameterSpec parameter(TypeName type, String name) {
        return ParameterSpec.builder(type, name).build();
    }

    static Helper size(String code) {
        return new Helper("Size", "How many items it has.", TypeName.INT, List.of(), code);
    }

    static Helper edit(String suffix, String doc, String code, ParameterSpec... parameters) {
        return new Helper(suffix, doc, null, List.of(parameters), code);
    }
}
