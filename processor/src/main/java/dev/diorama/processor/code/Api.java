package dev.diorama.processor.code;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import java.util.List;
import java.util.stream.Stream;

/** The runtime's types that generated code names. The runtime is built by this processor, so it is no dependency. */
public final class Api {
    public static final ClassName ASSET_LOOKUP = trait("AssetLookup");
    public static final ClassName ASSET_VISITOR = spi("AssetVisitor");
    public static final ClassName COLUMN = spi("Column");
    public static final ClassName COLUMNS = spi("Columns");
    public static final ClassName CURSOR = spi("Cursor");
    public static final ClassName ENTITY_ROWS = spi("EntityRows");
    public static final ClassName FIELD_NAMES = trait("FieldNames");
    public static final ClassName REFERENCE_FIELD = spi("ReferenceField");
    public static final ClassName REFERENCE_MAPPER = spi("ReferenceMapper");
    public static final ClassName TRAIT_SET = trait("TraitSet");
    public static final ClassName TRAIT_TYPE = spi("TraitType");
    public static final ClassName VALUES = spi("Values");
    public static final ClassName VALUE_FORM = form("ValueForm");
    public static final ClassName VALUE_FORMS = form("ValueForms");
    public static final ClassName RECORD_FORM = form("RecordForm");
    public static final ClassName VALUE_READER = trait("ValueReader");
    public static final ClassName VALUE_WRITER = trait("ValueWriter");

    public static final ClassName CHUNK = ClassName.get("dev.diorama.spi.loop", "Chunk");
    public static final ClassName FILTER = world("Filter");
    public static final ClassName LOOP = ClassName.get("dev.diorama.spi.loop", "Loop");
    public static final ClassName LOOP_PLAN = ClassName.get("dev.diorama.spi.loop", "LoopPlan");
    public static final ClassName WORLD = world("World");
    public static final ClassName WORLD_POSE = ClassName.get("dev.diorama.hierarchy", "WorldPose");

    public static final ClassName LIST = ClassName.get(List.class);
    public static final TypeName ANY = WildcardTypeName.subtypeOf(Object.class);

    private static final AnnotationSpec NULLABLE = AnnotationSpec.builder(
                    ClassName.get("org.jspecify.annotations", "Nullable"))
            .build();

    private Api() {}

    public static TypeName generic(ClassName raw, TypeName... arguments) {
        return ParameterizedTypeName.get(
                raw, Stream.of(arguments).map(TypeName::box).toArray(TypeName[]::new));
    }

    public static TypeName nullable(TypeName type) {
        return type.annotated(NULLABLE);
    }

    private static ClassName trait(String name) {
        return ClassName.get("dev.diorama.trait", name);
    }

    /** One of the runtime's forms of values. */
    public static ClassName form(String name) {
        return ClassName.get("dev.diorama.spi.form", name);
    }

    private static ClassName spi(String name) {
        return ClassName.get("dev.diorama.spi", name);
    }

    private static ClassName world(String name) {
        return ClassName.get("dev.diorama.world", name);
    }
}
