package dev.diorama.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.NameAllocator;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Source;
import dev.diorama.processor.declared.TraitModel;
import dev.diorama.processor.model.Field;
import dev.diorama.processor.model.RecordType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Flattens a trait into slots and allocates every name, so that no name of the user's collides with another. */
final class Layout {
    private static final List<String> PARAMETERS = List.of(
            "row", "in", "out", "value", "field", "index", "other", "stored", "mapper", "visitor", "columns", "key",
            "yield");

    /** Where a record's fields are, for the slots that are made of them. */
    private record Outer(List<String> path, List<String> access, String label, String savedPath, String prefix) {}

    private final TraitModel trait;
    private final NameAllocator columns = new NameAllocator();
    private final NameAllocator locals = new NameAllocator();
    private final Set<String> members = new HashSet<>();
    private final Map<List<String>, String> memberNames = new HashMap<>();
    private final List<Slot> slots;

    Layout(TraitModel trait) {
        this.trait = trait;
        // A variable would hide a package or a type of the same name.
        Stream.concat(
                        Stream.of(
                                Api.LIST,
                                Api.VALUES,
                                Api.VALUE_FORMS,
                                ClassName.get(Map.class),
                                ClassName.get(Set.class),
                                ClassName.get(Optional.class),
                                ClassName.get(Arrays.class),
                                trait.name().token()),
                        namedTypes())
                .flatMap(Source::roots)
                .distinct()
                .forEach(name -> {
                    columns.newName(name);
                    locals.newName(name);
                });
        namedTypes().forEach(type -> members.addAll(type.simpleNames()));
        List.of("flags", "hasStandIns").forEach(columns::newName);
        PARAMETERS.forEach(locals::newName);
        slots = flatten(
                trait.asRecord(),
                new Outer(List.of(), List.of(), trait.name().baseName().simpleName(), "", ""));
    }

    TraitModel trait() {
        return trait;
    }

    List<Slot> slots() {
        return slots;
    }

    /** The name of a constant or nested class of the token that serves this slot. */
    String member(Slot slot, String suffix) {
        return memberNames.computeIfAbsent(List.of(slot.column(), suffix), key -> {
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

    private List<Slot> flatten(RecordType record, Outer outer) {
        List<Slot> flat = new ArrayList<>();
        for (Field field : record.fields()) {
            String name = field.name().java();
            String variable = outer.prefix.isEmpty() ? Source.variable(name) : outer.prefix + Source.capitalized(name);
            Outer inner = new Outer(
                    Stream.concat(outer.path.stream(), Stream.of(name)).toList(),
                    Stream.concat(outer.access.stream(), Stream.of("." + name + (record.isClass() ? "" : "()")))
                            .toList(),
                    outer.label + "." + name,
                    (outer.savedPath.isEmpty() ? "" : outer.savedPath + ".")
                            + field.name().saved(),
                    variable);
            flat.add(slot(field, record.isClass() ? record.javaType() : null, inner));
        }
        return List.copyOf(flat);
    }

    private Slot slot(Field field, @Nullable ClassName owner, Outer at) {
        String column = columns.newName(at.prefix);
        String local = locals.newName(at.prefix);
        List<Slot> fields = field.type() instanceof RecordType record ? flatten(record, at) : List.of();
        List<Slot> held = new ArrayList<>();
        for (RecordType record : field.type() instanceof RecordType
                ? List.<RecordType>of()
                : field.type().records()) {
            held.add(heldRecord(field, record, at));
        }
        return new Slot(
                this,
                field,
                at.path,
                at.access,
                owner,
                at.label,
                at.savedPath,
                column,
                local,
                fields,
                List.copyOf(held));
    }

    /** It is a record of its own, so the paths of its fields start afresh. */
    private Slot heldRecord(Field holder, RecordType record, Outer at) {
        String which = holder.type().records().size() > 1 ? record.javaType().simpleName() : "";
        Outer start = new Outer(
                List.of(),
                List.of(),
                at.label + (which.isEmpty() ? "" : "." + which),
                at.savedPath,
                at.prefix + Source.capitalized(which.isEmpty() ? "item" : which));
        return slot(
                new Field(holder.name(), record, record.impliedDefault(), false, false, Field.Bounds.NONE, ""),
                null,
                start);
    }

    private Stream<ClassName> namedTypes() {
        return trait.asRecord()
                .deep()
                .flatMap(type -> type.namedTypes().stream())
                .filter(ClassName.class::isInstance)
                .map(ClassName.class::cast);
    }
}
