package dev.diorama.processor.emit;

import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.diorama.processor.code.Source;
import dev.diorama.processor.declared.TraitModel;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;

/** The source files of one trait. */
public final class TraitFiles {
    private TraitFiles() {}

    /** The token and, unless the trait has no fields, the view and the ref. */
    public static List<JavaFile> of(TraitModel trait, Element origin) {
        Layout layout = new Layout(trait);
        List<TypeSpec.Builder> types = new ArrayList<>();
        types.add(new TokenEmitter(layout).emit());
        if (!trait.fields().isEmpty()) {
            CursorEmitter cursors = new CursorEmitter(layout);
            types.add(cursors.view());
            types.add(cursors.ref());
        }
        return types.stream()
                .map(type -> Source.file(trait.name().baseName(), type, trait.warnings(), List.of(origin)))
                .toList();
    }
}
