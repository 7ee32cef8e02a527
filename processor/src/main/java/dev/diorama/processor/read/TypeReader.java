package dev.diorama.processor.read;

import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.MapSide;
import dev.diorama.annotations.NotEntityId;
import dev.diorama.annotations.OnDestroy;
import dev.diorama.annotations.OnMissing;
import dev.diorama.annotations.Rgb;
import dev.diorama.processor.model.ArrayType;
import dev.diorama.processor.model.AssetType;
import dev.diorama.processor.model.Container;
import dev.diorama.processor.model.EntityType;
import dev.diorama.processor.model.ListType;
import dev.diorama.processor.model.MapType;
import dev.diorama.processor.model.OptionalType;
import dev.diorama.processor.model.RecordType;
import dev.diorama.processor.model.Scalar;
import dev.diorama.processor.model.SetType;
import dev.diorama.processor.model.UnmarkedLong;
import dev.diorama.processor.model.UserObject;
import dev.diorama.processor.model.UuidType;
import dev.diorama.processor.model.ValueType;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads the type of one field, with what its annotations make of the scalars within. */
final class TypeReader {
    private final RecordReader records;
    private final TypeNames names;
    private final Component component;
    private final Leaves leaves;
    private final Element place;
    private final Codecs.@Nullable Found codec;

    TypeReader(
            RecordReader records, TypeNames names, Component component, Element place, Codecs.@Nullable Found codec) {
        this.records = records;
        this.names = names;
        this.component = component;
        this.leaves = Leaves.of(component);
        this.place = place;
        this.codec = codec;
    }

    ValueType read(TypeMirror type) throws InvalidCode {
        if (codec != null && codec.saves(type)) {
            return new UserObject.Coded(names.of(type), codec.name());
        }
        Optional<TypeMirror> item = Containers.itemOf(type);
        if (item.isPresent()) {
            return container(type, records.within(() -> read(item.get())));
        }
        if (codec != null) {
            throw codec.mismatch(type);
        }
        return single(type, false);
    }

    private ValueType container(TypeMirror type, ValueType item) throws InvalidCode {
        if (type.getKind() == TypeKind.ARRAY) {
            boolean isBoxed = item.javaType().isPrimitive()
                    && !Containers.itemOf(type).orElseThrow().getKind().isPrimitive();
            if (isBoxed) {
                throw new InvalidCode(
                        Misuse.UNSUPPORTED_TYPE,
                        "is an array of boxed values, which are never null. Declare it " + item.javaType() + "[].");
            }
            if (item.holds(Container.class) || item.holds(UserObject.class)) {
                names.allowGenericArrays();
            }
            return new ArrayType(item);
        }
        if (Containers.is(type, "Optional") && item instanceof OptionalType) {
            throw new InvalidCode(
                    Misuse.UNSUPPORTED_TYPE,
                    "is an Optional of an Optional, and a file has one null for both. Use one Optional.");
        }
        Optional<TypeMirror> key = Containers.keyOf(type);
        if (key.isPresent()) {
            return new MapType(key(key.get()), item);
        }
        return Containers.is(type, "List")
                ? new ListType(item)
                : Containers.is(type, "Set") ? new SetType(item) : new OptionalType(item);
    }

    private ValueType key(TypeMirror type) throws InvalidCode {
        Scalar scalar = Leaves.scalar(type);
        boolean fits = scalar == null
                ? Containers.is(type, "UUID") || Constants.isEnum(type)
                : Set.of(Scalar.STRING, Scalar.BYTE, Scalar.SHORT, Scalar.INT, Scalar.LONG)
                        .contains(scalar);
        if (!fits) {
            throw new InvalidCode(
                    Misuse.UNSUPPORTED_TYPE,
                    "has keys of " + type
                            + ". Use strings, enums, whole numbers, UUIDs or entities, or a List of records.");
        }
        return single(type, true);
    }

    private ValueType single(TypeMirror type, boolean isKey) throws InvalidCode {
        Scalar scalar = Leaves.scalar(type);
        if (scalar != null) {
            return marked(scalar, isKey);
        }
        if (Containers.is(type, "UUID")) {
            return new UuidType();
        }
        if (type instanceof DeclaredType declared
                && declared.asElement() instanceof TypeElement element
                && element.getTypeParameters().isEmpty()) {
            if (Constants.isEnum(type)) {
                return new Constants(records, names, place).enumOf(element);
            } else if (element.getKind() == ElementKind.RECORD) {
                return records.record(element, place);
            } else if (element.getKind() == ElementKind.INTERFACE
                    && element.getModifiers().contains(Modifier.SEALED)) {
                return records.within(() -> new Constants(records, names, place).choiceOf(element));
            }
            Optional<RecordType> valueClass = ValueClasses.read(element, names);
            if (valueClass.isPresent()) {
                return valueClass.get();
            }
        }
        throw unsupported(type);
    }

    static InvalidCode unsupported(TypeMirror type) {
        return new InvalidCode(
                Misuse.UNSUPPORTED_TYPE,
                "holds " + type
                        + ", which cannot be saved. Use a primitive, a String, a UUID, an enum with constants, a record"
                        + " with no type parameters, a sealed interface of records and enums, a class whose fields are all public primitives,"
                        + " or a List, Set, Map, Optional or array of these; or mark it @RuntimeOnly or @SavedWith a codec.");
    }

    /** An annotation describes a map's values if it fits them, and else its keys. */
    private ValueType marked(Scalar scalar, boolean isKey) throws InvalidCode {
        boolean isDescribed = !isKey || leaves.item() != scalar;
        Optional<AnnotationUse> entity =
                component.annotation(EntityId.class).filter(use -> scalar == Scalar.LONG && isOnSide(use, isKey));
        if (entity.isPresent()) {
            return new EntityType(
                    OnMissing.valueOf(entity.get().constant("onMissing")),
                    OnDestroy.valueOf(entity.get().constant("onDestroy")),
                    names.traits(entity.get(), "requires"));
        }
        Optional<AnnotationUse> asset = component.annotation(AssetRef.class);
        if (asset.isPresent() && scalar == Scalar.STRING && isDescribed) {
            return new AssetType(asset.get().text("value"));
        }
        if (scalar == Scalar.LONG && !component.has(NotEntityId.class) && !component.has(EntityId.class)) {
            return new UnmarkedLong();
        }
        return component.has(Rgb.class) && scalar == Scalar.INT && isDescribed ? Scalar.COLOR : scalar;
    }

    private static boolean isOnSide(AnnotationUse entity, boolean isKey) {
        return MapSide.valueOf(entity.constant("in")) != (isKey ? MapSide.VALUES : MapSide.KEYS);
    }
}
