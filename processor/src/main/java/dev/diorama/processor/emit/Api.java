package dev.diorama.processor.emit;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import java.util.List;

/** The runtime's types that generated code names. The runtime is built by this processor, so it is no dependency. */
final class Api {
    static final ClassName ASSET_LOOKUP = trait("AssetLookup");
    static final ClassName ASSET_VISITOR = trait("AssetVisitor");
    static final ClassName COLUMNS = trait("Columns");
    static final ClassName CURSOR = trait("Cursor");
    static final ClassName ENTITY_ROWS = trait("EntityRows");
    static final ClassName FIELD_NAMES = trait("FieldNames");
    static final ClassName REFERENCE_FIELD = trait("ReferenceField");
    static final ClassName REFERENCE_MAPPER = trait("ReferenceMapper");
    static final ClassName TRAIT_SET = trait("TraitSet");
    static final ClassName TRAIT_TYPE = trait("TraitType");
    static final ClassName VALUES = trait("Values");
    static final ClassName VALUE_FORM = trait("ValueForm");
    static final ClassName VALUE_FORMS = trait("ValueForms");
    static final ClassName VALUE_READER = trait("ValueReader");
    static final ClassName VALUE_WRITER = trait("ValueWriter");

    static final ClassName CHUNK = world("Chunk");
    static final ClassName FILTER = world("Filter");
    static final ClassName LOOP = world("Loop");
    static final ClassName LOOP_PLAN = world("LoopPlan");
    static final ClassName WORLD = world("World");
    static final ClassName WORLD_POSE = ClassName.get("dev.diorama.hierarchy", "WorldPose");

    static final ClassName LIST = ClassName.get(List.class);
    static final TypeName ANY = WildcardTypeName.subtypeOf(Object.class);

    private static final AnnotationSpec NULLABLE = AnnotationSpec.builder(
                    ClassName.get("org.jspecify.annotations", "Nullable"))
            .build();

    private Api() {}

    static TypeName generic(ClassName raw, TypeName argument) {
        return ParameterizedTypeName.get(raw, argument.box());
    }

    static TypeName nullable(TypeName type) {
        return type.annotated(NULLABLE);
    }

    private static ClassName trait(String name) {
        return ClassName.get("dev.diorama.trait", name);
    }

    private static ClassName world(String name) {
        return ClassName.get("dev.diorama.world", name);
    }
}
