package dev.diorama.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.NameAllocator;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Source;
import dev.diorama.processor.model.Field;
import dev.diorama.processor.model.RecordType;
import dev.diorama.processor.model.TraitModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Flattens a trait into slots and allocates every name, so that no name of the user's collides with another. */
final class Layout {
    private static final List<String> PARAMETERS = List.of(
            "row", "in", "out", "value", "field", "index", "other", "stored", "mapper", "visitor", "columns", "yield");

    private final TraitModel trait;
    private final NameAllocator columns = new NameAllocator();
    private final NameAllocator locals = new NameAllocator();
    private final Set<String> members = new HashSet<>();
    private final Map<List<String>, String> memberNames = new HashMap<>();
    private final List<Slot> slots;

    Layout(TraitModel trait) {
        this.trait = trait;
        // A variable would hide a package or a type of the same name.
        Stream.concat(Stream.of(Api.LIST, Api.VALUES, trait.name().token()), namedTypes())
                .flatMap(Source::roots)
                .distinct()
                .forEach(name -> {
                    columns.newName(name);
                    locals.newName(name);
                });
        namedTypes().forEach(type -> members.addAll(type.simpleNames()));
        columns.newName("flags");
        PARAMETERS.forEach(locals::newName);
        slots = flatten(trait.fields(), List.of(), trait.name().baseName().simpleName(), "", "");
    }

    TraitModel trait() {
        return trait;
    }

    List<Slot> slots() {
        return slots;
    }

    /** The name of a constant or nested class of the token that serves this slot. */
    String member(Slot slot, String suffix) {
        return memberNames.computeIfAbsent(List.of(slot.label(), suffix), key -> {
            String baseName =
                    suffix.startsWith("_") ? Source.constantCase(slot.column()) : Source.capitalized(slot.column());
            while (!members.add(baseName + suffix)) {
                baseName += "_";
            }
            return baseName + suffix;
        });
    }

    /** The name of the column in which an asset lookup remembers its answers. */
    String memo(Slot slot) {
        return memberNames.computeIfAbsent(List.of(slot.label()), key -> columns.newName(slot.column() + "Memo"));
    }

    private List<Slot> flatten(List<Field> fields, List<String> outer, String label, String savedPath, String prefix) {
        List<Slot> flat = new ArrayList<>();
        for (Field field : fields) {
            String name = field.name().java();
            List<String> path = Stream.concat(outer.stream(), Stream.of(name)).toList();
            String variable = prefix.isEmpty() ? Source.variable(name) : prefix + Source.capitalized(name);
            String inner = label + "." + name;
            String saved = savedPath + field.name().saved();
            String column = columns.newName(variable);
            String local = locals.newName(variable);
            // An item of a list is a record of its own, so the paths of its fields start afresh.
            List<String> start = field.type() instanceof RecordType ? path : List.of();
            List<Slot> recordFields = field.type()
                    .find(RecordType.class)
                    .findFirst()
                    .map(record -> flatten(record.fields(), start, inner, saved + ".", variable))
                    .orElse(List.of());
            flat.add(new Slot(this, field, path, inner, saved, column, local, recordFields));
        }
        return List.copyOf(flat);
    }

    private Stream<ClassName> namedTypes() {
        return trait.asRecord()
                .deep()
                .flatMap(type -> type.namedTypes().stream())
                .filter(ClassName.class::isInstance)
                .map(ClassName.class::cast);
    }
}
