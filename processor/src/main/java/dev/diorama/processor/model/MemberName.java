package dev.diorama.processor.model;

import com.palantir.javapoet.CodeBlock;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Source;
import java.util.List;
import java.util.stream.Stream;

/** What a field or an enum constant is called: in Java, in files, and in older files. */
public record MemberName(String java, String saved, List<String> former) {
    /** The saved name, then the former ones. */
    public List<String> inFiles() {
        return Stream.concat(Stream.of(saved), former.stream()).toList();
    }

    /** The expression that creates the runtime's {@code FieldNames}. */
    public static CodeBlock fieldNames(Stream<MemberName> names) {
        CodeBlock lists = Source.commas(names.map(name -> Source.strings(name.inFiles())));
        // The explicit type argument spares the compiler an inference that is slow for long lists.
        return CodeBlock.of("new $1T($2T.<$2T<$3T>>of($4L))", Api.FIELD_NAMES, Api.LIST, String.class, lists);
    }
}
