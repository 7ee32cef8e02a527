package dev.diorama.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import dev.diorama.processor.code.Api;
import dev.diorama.processor.code.Source;
import dev.diorama.processor.emit.RecordCode.Place;
import dev.diorama.processor.model.TraitName;
import dev.diorama.processor.model.UserObject;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes a trait's {@code View}, and the {@code Ref} that extends it with setters. */
final class CursorEmitter {
    static final String ROW_TO_READ = "rowToRead(columns, this.row, this.entity)";
    private static final String ROW_TO_WRITE = "rowToWrite(columns, this.row, this.entity)";
    private static final Place ROW = RecordCode.row("columns", "row");
    private static final List<String> INHERITED = List.of(
            "bindTo",
            "moveToRow",
            "rowOf",
            "rowToRead",
            "rowToWrite",
            "stopTrusting",
            "trustUntilChanged",
            "uncheckedRow",
            "equals",
            "getClass",
            "hashCode",
            "notifyAll",
            "toString");

    private final Layout layout;
    private final TraitName name;
    private final List<Slot> slots;
    private final NameAllocator accessors = new NameAllocator();
    private final String wholeGetter;
    private final String wholeSetter;
    private final HelperEmitter helpers;

    CursorEmitter(Layout layout) {
        this.layout = layout;
        this.name = layout.trait().name();
        this.slots = Slot.all(layout.slots()).toList();
        INHERITED.forEach(accessors::newName);
        if (layout.trait().singleton()) {
            accessors.newName("of");
            accessors.newName("find");
        }
        // The record's own fields choose first, so a flattened name gives way to them.
        slots.stream()
                .sorted(Comparator.comparingInt(slot -> slot.path().size()))
                .forEach(slot -> accessors.newName(flatName(slot), slot.label()));
        wholeGetter = accessors.newName("get");
        wholeSetter = accessors.newName("set");
        helpers = new HelperEmitter(slots, accessors);
    }

    TypeSpec.Builder view() {
        TypeSpec.Builder type = cursor(name.view(), CodeBlock.of("this.columns = ($T) columns", name.storage()))
                .addJavadoc("Reads one entity's {@link $T} in place.\n", name.type())
                .superclass(Api.CURSOR)
                .addField(name.storage(), "columns", Modifier.FINAL)
                .addField(TypeName.INT, "row")
                .addField(TypeName.LONG, "entity")
                .addMethod(method("moveToRow", TypeName.VOID)
                        .addJavadoc("For generated loops: moves a cursor that is bound to no entity.\n")
                        .addModifiers(Modifier.FINAL)
                        .addParameter(TypeName.INT, "row")
                        .addStatement("this.row = row")
                        .build())
                .addMethod(method("bindTo", TypeName.VOID)
                        .addJavadoc("For generated code: binds to an entity whose row is in this cursor's columns.\n")
                        .addModifiers(Modifier.FINAL)
                        .addParameter(TypeName.LONG, "entity")
                        .addStatement("this.row = rowOf(entity)")
                        .addStatement("this.entity = entity")
                        .build());
        for (Slot slot : slots) {
            type.addMethod(getter(slot));
            if (slot.isAsset()) {
                type.addMethod(assetGetter(slot));
            }
        }
        return type.addMethods(helpers.readers())
                .addMethod(method(wholeGetter, name.type())
                        .addJavadoc("Builds the whole record.\n")
                        .addStatement("return columns.get(" + ROW_TO_READ + ")")
                        .build());
    }

    TypeSpec.Builder ref() {
        TypeSpec.Builder type = cursor(name.ref(), CodeBlock.of("super(columns)"))
                .addJavadoc("Reads and writes one entity's {@link $T} in place.\n", name.type())
                .superclass(name.view())
                .addType(uncheckedRef());
        slots.stream().filter(slot -> !slot.field().worldOwned()).forEach(slot -> type.addMethod(setter(slot)));
        type.addMethod(lookup("put", TypeName.VOID)
                .addJavadoc(
                        "Does {@code world.set(entity, value)}, in a form that lets the JIT do without the record.\n")
                .addParameter(TypeName.LONG, "entity")
                .addParameter(name.type(), "value")
                .addStatement("$1T vacant = ($1T) world.columnsIfAbsent(entity, $2L)", name.storage(), key())
                .beginControlFlow("if (vacant == null)")
                .addStatement("world.set(entity, value)")
                .nextControlFlow("else")
                .addStatement("vacant.set($T.rowOf(entity), value)", Api.CURSOR)
                .addStatement("vacant.markAdded($T.rowOf(entity))", Api.CURSOR)
                .endControlFlow()
                .build());
        type.addMethod(lookup("remove", TypeName.BOOLEAN)
                .addJavadoc("Does {@code world.remove} for this trait, without looking its class up.\n")
                .addParameter(TypeName.LONG, "entity")
                .addStatement("return world.removeIfPresent(entity, $L)", key())
                .build());
        return type.addMethods(helpers.editors(name.ref()))
                .addMethod(method(wholeSetter, name.ref())
                        .addJavadoc("Writes every field. No hook runs.\n")
                        .addParameter(name.type(), "value")
                        .addStatement("columns.set(" + ROW_TO_WRITE + ", value)")
                        .addStatement("return this")
                        .build());
    }

    /** The class of the cursors that a loop with no structural changes gives for a view or a ref. */
    static ClassName unchecked(ClassName cursor) {
        return cursor.peerClass(cursor.simpleName().replaceFirst("View$", "Ref"))
                .nestedClass("UncheckedCursor");
    }

    private TypeSpec uncheckedRef() {
        TypeSpec.Builder type = TypeSpec.classBuilder(unchecked(name.ref()))
                .addJavadoc("For generated loops that forbid structural changes.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .superclass(name.ref())
                .addMethod(MethodSpec.constructorBuilder()
                        .addParameter(Api.generic(Api.COLUMNS, Api.ANY), "columns")
                        .addStatement("super(columns)")
                        .build());
        for (String check : List.of("rowToRead", "rowToWrite")) {
            type.addMethod(Source.override(check, TypeName.INT)
                    .addParameter(Api.generic(Api.COLUMNS, Api.ANY), "columns")
                    .addParameter(TypeName.INT, "row")
                    .addParameter(TypeName.LONG, "entity")
                    .addStatement("return uncheckedRow(columns, row, entity)")
                    .build());
        }
        return type.build();
    }

    private TypeSpec.Builder cursor(ClassName cursor, CodeBlock construction) {
        TypeSpec.Builder type = TypeSpec.classBuilder(cursor)
                .addModifiers(Modifier.PUBLIC)
                .addMethod(MethodSpec.constructorBuilder()
                        .addJavadoc("For generated code.\n")
                        .addModifiers(Modifier.PUBLIC)
                        .addParameter(Api.generic(Api.COLUMNS, Api.ANY), "columns")
                        .addStatement(construction)
                        .build());
        addLookups(type, cursor);
        return type;
    }

    private void addLookups(TypeSpec.Builder type, ClassName cursor) {
        type.addMethod(lookup("of", cursor)
                        .addJavadoc("The entity's trait. Throws if the entity is dead or lacks it.\n")
                        .addParameter(TypeName.LONG, "entity")
                        .addStatement("$1T cursor = new $1T(world.columnsOf(entity, $2L))", cursor, key())
                        .addStatement("cursor.bindTo(entity)")
                        .addStatement("cursor.trustUntilChanged(world.revision())")
                        .addStatement("return cursor")
                        .build())
                .addMethod(lookup("find", Api.nullable(cursor))
                        .addJavadoc("The entity's trait, or null if the entity is dead or lacks it.\n")
                        .addParameter(TypeName.LONG, "entity")
                        .addStatement(
                                "$T columns = world.columnsOrNull(entity, $L)",
                                Api.generic(Api.COLUMNS, Api.ANY),
                                key())
                        .beginControlFlow("if (columns == null)")
                        .addStatement("return null")
                        .endControlFlow()
                        .addStatement("$1T cursor = new $1T(columns)", cursor)
                        .addStatement("cursor.bindTo(entity)")
                        .addStatement("cursor.trustUntilChanged(world.revision())")
                        .addStatement("return cursor")
                        .build());
        if (layout.trait().singleton()) {
            type.addMethod(lookup("of", cursor)
                    .addJavadoc("The world's one instance. Throws if there is none.\n")
                    .addStatement("return of(world, world.singleton($T.class))", name.type())
                    .build());
            type.addMethod(lookup("find", Api.nullable(cursor))
                    .addJavadoc("The world's one instance, or null if there is none.\n")
                    .addStatement("return find(world, world.findSingleton($T.class))", name.type())
                    .build());
        }
    }

    /** What a world looks the trait up by. Both are constants to the JIT, as a token's fields would not be. */
    private CodeBlock key() {
        return CodeBlock.of("$T.class, $T.HASH", name.type(), name.token());
    }

    private MethodSpec getter(Slot slot) {
        MethodSpec.Builder method = accessor(slot, exposedType(slot));
        if (slot.isRecord()) {
            return method.addStatement("int row = " + ROW_TO_READ)
                    .addStatement("return $L", slot.make(RecordCode.exposed(ROW)))
                    .build();
        }
        CodeBlock stored = RecordCode.row("columns", ROW_TO_READ).apply(slot);
        return method.addStatement("return $L", slot.expose(stored)).build();
    }

    private MethodSpec assetGetter(Slot slot) {
        TypeVariableName asset = TypeVariableName.get("A");
        return method(accessors.get(slot.label()), Api.nullable(asset))
                .addJavadoc("The asset that the field names, or null while it is missing or not loaded.\n")
                .addTypeVariable(asset)
                .addParameter(Api.generic(Api.ASSET_LOOKUP, asset), "assets")
                .addStatement("int row = " + ROW_TO_READ)
                .addStatement("return assets.find($L, columns.$L(), row)", ROW.apply(slot), layout.memo(slot))
                .build();
    }

    private MethodSpec setter(Slot slot) {
        MethodSpec.Builder method = accessor(slot, name.ref()).addParameter(exposedType(slot), "value");
        Place given = part -> CodeBlock.of(
                "value$L",
                String.join(
                        "",
                        part.access()
                                .subList(slot.access().size(), part.access().size())));
        return method.addStatement("int row = " + ROW_TO_WRITE)
                .addCode(RecordCode.store(List.of(slot), given, "columns"))
                .addStatement("return this")
                .build();
    }

    private MethodSpec.Builder accessor(Slot slot, TypeName returns) {
        MethodSpec.Builder method = method(accessors.get(slot.label()), returns);
        if (!slot.field().doc().isEmpty()) {
            method.addJavadoc(
                    "$L\n", Source.docText(Source.capitalized(slot.field().doc())));
        }
        return method;
    }

    private static TypeName exposedType(Slot slot) {
        TypeName type = slot.type().javaType();
        return slot.type() instanceof UserObject.Opaque ? Api.nullable(type) : type;
    }

    private static MethodSpec.Builder lookup(String method, TypeName returns) {
        return method(method, returns).addModifiers(Modifier.STATIC).addParameter(Api.WORLD, "world");
    }

    private static MethodSpec.Builder method(String method, TypeName returns) {
        return MethodSpec.methodBuilder(method).addModifiers(Modifier.PUBLIC).returns(returns);
    }

    private static String flatName(Slot slot) {
        return Stream.concat(
                        slot.path().stream().limit(1),
                        slot.path().stream().skip(1).map(Source::capitalized))
                .collect(Collectors.joining());
    }
}
