package dev.diorama.processor.emit;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.diorama.annotations.OnDestroy;
import dev.diorama.annotations.TraitSchema;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Source;
import dev.diorama.processor.declared.TraitModel;
import dev.diorama.processor.model.EntityType;
import dev.diorama.processor.model.MemberName;
import dev.diorama.processor.model.RecordType;
import dev.diorama.processor.model.TraitName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes a trait's {@code TraitType}, with the constants that its columns and cursors use. */
final class TokenEmitter {
    /** A constant holds 65,535 bytes, and a character takes up to three. */
    private static final int CONSTANT_CHARS = 20_000;

    private static final TypeName STRING = ClassName.get(String.class);

    private final Layout layout;
    private final TraitModel trait;
    private final TypeSpec.Builder type;

    TokenEmitter(Layout layout) {
        this.layout = layout;
        this.trait = layout.trait();
        this.type = TypeSpec.classBuilder(trait.name().token());
    }

    TypeSpec.Builder emit() {
        TraitName name = trait.name();
        type.addJavadoc("The type of the trait {@link $T}: its names, schema and storage.\n", name.type())
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .superclass(Api.generic(Api.TRAIT_TYPE, name.type()))
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .addStatement(
                                "super($T.class, $L, $T.Category.$L)",
                                name.type(),
                                Source.string(name.saved()),
                                Api.TRAIT_TYPE,
                                trait.category())
                        .build());
        constant(name.token(), "TYPE", CodeBlock.of("new $T()", name.token()), Modifier.PUBLIC);
        constant(
                TypeName.INT,
                "HASH",
                CodeBlock.of("$T.identityHashCode($T.class)", System.class, name.type()),
                Modifier.PUBLIC);
        fieldNames("FIELDS", layout.slots());
        constants(layout.slots());
        if (!trait.formerNames().isEmpty()) {
            getter("formerNames", Api.generic(Api.LIST, STRING), Source.strings(trait.formerNames()));
        }
        if (!trait.requires().isEmpty()) {
            TypeName anyClass = Api.generic(ClassName.get(Class.class), Api.ANY);
            getter("requires", Api.generic(Api.LIST, anyClass), TraitName.classList(trait.requires()));
        }
        List<Slot> leaves = Slot.leaves(layout.slots());
        flag("hasReferences", leaves.stream().anyMatch(Slot::hasReferences));
        flag(
                "reactsToDestruction",
                leaves.stream()
                        .filter(Slot::hasReferences)
                        .flatMap(slot -> slot.type().find(EntityType.class))
                        .anyMatch(reference -> reference.onDestroy() != OnDestroy.KEEP));
        flag("hasAssets", leaves.stream().anyMatch(Slot::hasAssets));
        flag(
                "hasRuntimeFields",
                Slot.all(layout.slots())
                        .anyMatch(slot -> !slot.isSaved() && !slot.field().worldOwned()));
        flag(
                "holdsObjects",
                leaves.stream().anyMatch(slot -> !slot.type().javaType().isPrimitive()));
        getter("fields", Api.FIELD_NAMES, CodeBlock.of("FIELDS"));
        schema();
        type.addMethod(Source.override("describeColumns", Api.generic(Api.LIST, Api.COLUMN))
                .addStatement(
                        "return $T.of($L)",
                        Api.LIST,
                        Source.commas(leaves.stream().map(Slot::describe)))
                .build());
        return type.addMethod(Source.override("newColumns", name.storage())
                        .addParameter(TypeName.INT, "capacity")
                        .addParameter(Api.ENTITY_ROWS, "entities")
                        .addStatement("return new $T(capacity, entities)", name.storage())
                        .build())
                .addType(new StorageEmitter(layout).emit());
    }

    private void constants(List<Slot> slots) {
        for (Slot slot : Slot.all(slots).filter(Slot::isSaved).toList()) {
            if (slot.isRecord()) {
                fieldNames(slot.member("_FIELDS"), slot.children());
                if (((RecordType) slot.type()).isClass()) {
                    type.addMethod(maker(slot));
                }
            } else if (!slot.field().worldOwned()) {
                Optional<FieldSpec.Builder> constant = slot.type().constant(slot);
                // The form of an item uses these constants, so they come first.
                constants(slot.heldRecords());
                slot.heldRecords().forEach(held -> type.addType(new ItemFormEmitter(held).emit()));
                constant.ifPresent(field -> type.addField(
                        field.addModifiers(Modifier.STATIC, Modifier.FINAL).build()));
            }
        }
    }

    /** A value class need have no constructor that takes its fields. */
    private static MethodSpec maker(Slot slot) {
        TypeName made = slot.type().javaType();
        MethodSpec.Builder method = MethodSpec.methodBuilder(slot.member("Of"))
                .addModifiers(Modifier.STATIC)
                .returns(made)
                .addStatement("$1T value = new $1T()", made);
        for (Slot field : slot.children()) {
            method.addParameter(field.type().javaType(), field.local())
                    .addStatement("value.$L = $L", field.field().name().java(), field.local());
        }
        return method.addStatement("return value").build();
    }

    private void schema() {
        String json = TraitSchemaEmitter.entry(trait);
        List<CodeBlock> pieces = new ArrayList<>();
        for (int start = 0; start < json.length(); start += CONSTANT_CHARS) {
            String name = start == 0 ? "SCHEMA" : "SCHEMA_" + (pieces.size() + 1);
            String piece = json.substring(start, Math.min(json.length(), start + CONSTANT_CHARS));
            constant(STRING, name, Source.string(piece), Modifier.PRIVATE);
            pieces.add(CodeBlock.of("$L", name));
        }
        AnnotationSpec.Builder carried = AnnotationSpec.builder(TraitSchema.class);
        pieces.forEach(piece -> carried.addMember("value", piece));
        CodeBlock whole = pieces.size() == 1
                ? pieces.get(0)
                : CodeBlock.of("$T.join(\"\", $L)", STRING, Source.commas(pieces.stream()));
        type.addMethod(Source.override("schemaJson", STRING)
                .addAnnotation(carried.build())
                .addStatement("return $L", whole)
                .build());
    }

    private void fieldNames(String name, List<Slot> slots) {
        Stream<MemberName> names =
                Slot.saved(slots).stream().map(slot -> slot.field().name());
        constant(Api.FIELD_NAMES, name, MemberName.fieldNames(names), Modifier.PRIVATE);
    }

    private void constant(TypeName constantType, String name, CodeBlock value, Modifier access) {
        type.addField(FieldSpec.builder(constantType, name, access, Modifier.STATIC, Modifier.FINAL)
                .initializer(value)
                .build());
    }

    private void flag(String name, boolean holds) {
        if (holds) {
            getter(name, TypeName.BOOLEAN, CodeBlock.of("true"));
        }
    }

    private void getter(String name, TypeName returns, CodeBlock value) {
        type.addMethod(
                Source.override(name, returns).addStatement("return $L", value).build());
    }
}
