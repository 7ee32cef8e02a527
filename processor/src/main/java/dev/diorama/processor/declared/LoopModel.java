package dev.diorama.processor.declared;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import java.util.List;
import java.util.Map;

/**
 * An {@code @Each} method.
 *
 * @param parameters the instance, if the method has one, and then the method's parameters
 * @param filter the traits for each of {@code Filter}'s methods, in the order of the calls
 * @param runs false for a method with an error, whose loop is only declared, so that its callers compile
 */
public record LoopModel(
        String name,
        boolean isPublic,
        List<TypeVariableName> typeVariables,
        List<Parameter> parameters,
        boolean varargs,
        List<TypeName> thrown,
        List<Map.Entry<String, List<ClassName>>> filter,
        boolean includeInactive,
        boolean parallel,
        boolean runs) {
    /** What a parameter receives. */
    public enum Role {
        INSTANCE,
        VIEW,
        REF,
        SELF,
        WORLD,
        POSE,
        CALLERS_OWN
    }

    /**
     * One parameter.
     *
     * @param trait the record behind a view or ref; otherwise the same as {@code type}
     */
    public record Parameter(String name, TypeName type, Role role, TypeName trait, boolean optional) {
        /** Whether this is a view or a ref. */
        public boolean isCursor() {
            return role == Role.VIEW || role == Role.REF;
        }

        /** Whether the loop's caller supplies it. */
        public boolean isPassedIn() {
            return role == Role.INSTANCE || role == Role.CALLERS_OWN;
        }
    }

    /**
     * The loops of one class.
     *
     * @param baseName the class's package and simple name
     * @param warnings the compiler warnings that merely naming its types would raise
     */
    public record Group(
            ClassName owner, ClassName baseName, boolean isPublic, List<LoopModel> loops, List<String> warnings) {
        /** The generated class, such as {@code MovementLoops}. */
        public ClassName generated() {
            return baseName.peerClass(baseName.simpleName() + "Loops");
        }
    }

    /** Whether some parameter has the role. */
    public boolean takes(Role role) {
        return parameters.stream().anyMatch(parameter -> parameter.role == role);
    }
}
