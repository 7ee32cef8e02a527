package dev.diorama.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.diorama.processor.declared.LoopModel.Parameter;
import dev.diorama.processor.declared.LoopModel.Role;
import dev.diorama.processor.model.TraitName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks that the parameters and attributes of an {@code @Each} make a loop that can match and run. */
record LoopRules(AnnotationUse each, TypeNames names, List<Parameter> parameters) {
    private static final ClassName TRANSFORM = ClassName.get("dev.diorama.core", "Transform");

    void checkParameters() throws InvalidCode {
        Set<Object> seen = new HashSet<>();
        for (Parameter parameter : parameters) {
            if (parameter.role() == Role.SELF && !parameter.type().equals(TypeName.LONG)) {
                throw signature("marks " + parameter.name() + " @Self, and an entity is a long. Declare it long.");
            }
            if (!parameter.isPassedIn() && !seen.add(parameter.trait())) {
                throw signature("takes " + (parameter.role() == Role.SELF ? "@Self" : parameter.trait())
                        + " twice. Remove " + parameter.name() + ".");
            }
            if (parameter.role() == Role.WORLD && each.flag("parallel")) {
                throw signature("is parallel, and a World belongs to one thread. Remove " + parameter.name()
                        + ", or parallel = true.");
            }
        }
    }

    List<Map.Entry<String, List<ClassName>>> filter() throws InvalidCode {
        List<ClassName> all = new ArrayList<>();
        for (Parameter parameter : parameters) {
            if (parameter.isCursor() && !parameter.optional()) {
                all.add((ClassName) parameter.trait());
            } else if (parameter.role() == Role.POSE) {
                all.add(TRANSFORM);
            }
        }
        all.addAll(traits("with"));
        List<ClassName> required = new ArrayList<>(all);
        required.addAll(traits("added"));
        required.addAll(traits("changed"));
        for (ClassName trait : traits("without")) {
            if (required.contains(trait)
                    || traits("any").contains(trait)
                    || traits("optional").contains(trait)) {
                throw contradiction("both asks for " + trait + " and lists it in without. Remove one.");
            }
        }
        for (ClassName trait : traits("optional")) {
            if (required.contains(trait)) {
                throw contradiction("both requires " + trait + " and lists it as optional. Remove one.");
            }
            if (parameters.stream()
                    .noneMatch(parameter ->
                            parameter.isCursor() && parameter.trait().equals(trait))) {
                throw contradiction("lists " + trait + " as optional but takes no view or ref of it. Add that"
                        + " parameter, or remove the trait from optional.");
            }
        }
        List<Map.Entry<String, List<ClassName>>> filter = List.of(
                Map.entry("all", all.stream().distinct().toList()),
                Map.entry("any", traits("any")),
                Map.entry("none", traits("without")),
                Map.entry("added", traits("added")),
                Map.entry("changed", traits("changed")),
                Map.entry("removed", traits("removed")));
        if (filter.stream().allMatch(term -> term.getValue().isEmpty())
                && parameters.stream()
                        .allMatch(parameter -> parameter.isPassedIn() || parameter.role() == Role.WORLD)) {
            throw signature("names no trait and no entity. Take a view or ref, such as VelocityView rather than the"
                    + " record Velocity, or a @Self long.");
        }
        return filter;
    }

    List<ClassName> traits(String attribute) throws InvalidCode {
        return names.traits(each, attribute).stream().map(TraitName::type).toList();
    }

    static InvalidCode signature(String reason) {
        return new InvalidCode(Misuse.EACH_SIGNATURE, reason);
    }

    private static InvalidCode contradiction(String reason) {
        return new InvalidCode(Misuse.EACH_FILTER, reason);
    }
}
