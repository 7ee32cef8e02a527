package dev.diorama.processor.read;

import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.MapSide;
import dev.diorama.annotations.NotEntityId;
import dev.diorama.annotations.Range;
import dev.diorama.annotations.Rgb;
import dev.diorama.annotations.RuntimeOnly;
import dev.diorama.annotations.SavedWith;
import dev.diorama.processor.model.Field;
import dev.diorama.processor.model.MemberName;
import dev.diorama.processor.model.Scalar;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The checks that a component's annotations fit its name, its type and each other. */
final class FieldRules {
    private static final List<List<Class<? extends Annotation>>> EXCLUSIVE = List.of(
            List.of(EntityId.class, NotEntityId.class),
            List.of(EntityId.class, SavedWith.class),
            List.of(AssetRef.class, SavedWith.class),
            List.of(Rgb.class, SavedWith.class),
            List.of(RuntimeOnly.class, SavedWith.class),
            List.of(EntityId.class, Range.class));

    private FieldRules() {}

    static void check(Component component, Leaves leaves) throws InvalidCode {
        Scalar item = leaves.item();
        boolean list = leaves.isCollection();
        if (!component.has(RuntimeOnly.class) && component.mayBeNull()) {
            throw new InvalidCode(
                    Misuse.BAD_ANNOTATION,
                    "is @Nullable, but a saved value is never null. Use an Optional, or mark it @RuntimeOnly.");
        }
        for (List<Class<? extends Annotation>> pair : EXCLUSIVE) {
            if (pair.stream().allMatch(component::has)) {
                throw new InvalidCode(
                        Misuse.BAD_ANNOTATION,
                        "cannot be both @" + pair.get(0).getSimpleName() + " and @"
                                + pair.get(1).getSimpleName() + ". Remove one.");
            }
        }
        if (component.has(EntityId.class) && !leaves.has(Scalar.LONG)) {
            throw new InvalidCode(
                    Misuse.BAD_ENTITY_ID, "is an @EntityId, and an entity is a long. Declare it long or List<Long>.");
        }
        Optional<AnnotationUse> entity = component.annotation(EntityId.class);
        if (entity.isPresent()) {
            checkSide(MapSide.valueOf(entity.get().constant("in")), leaves);
        }
        if (component.has(Rgb.class) && !leaves.has(Scalar.INT)) {
            throw new InvalidCode(Misuse.BAD_ANNOTATION, "is an @Rgb colour. Declare it int or List<Integer>.");
        }
        if (component.has(AssetRef.class) && !leaves.has(Scalar.STRING)) {
            throw new InvalidCode(Misuse.BAD_ANNOTATION, "is an @AssetRef. Declare it String or List<String>.");
        }
        if (list && component.has(AssetRef.class) && component.has(RuntimeOnly.class)) {
            throw new InvalidCode(
                    Misuse.BAD_ANNOTATION,
                    "is a @RuntimeOnly list, which is never looked into, so its assets would not load. Remove @AssetRef or @RuntimeOnly.");
        }
        if (isBlank(component, AssetRef.class)) {
            throw new InvalidCode(
                    Misuse.BAD_ANNOTATION, "names no kind of asset. Give one, as in @AssetRef(\"texture\").");
        }
        if (isBlank(component, NotEntityId.class)) {
            throw new InvalidCode(
                    Misuse.EMPTY_REASON,
                    "gives no reason. Say what the number is, as in @NotEntityId(\"row in the item table\").");
        }
        boolean number = item != null && item.isNumber();
        if (component.has(Range.class) && !number) {
            throw new InvalidCode(Misuse.BAD_RANGE, "is not a number or a list of numbers. Remove its @Range.");
        }
        if (leaves.hasNumber() && !component.has(EntityId.class) && !component.has(NotEntityId.class)) {
            checkIdName(component.memberName(), list);
        }
    }

    private static void checkSide(MapSide side, Leaves leaves) throws InvalidCode {
        boolean keys = leaves.keys().contains(Scalar.LONG);
        boolean values = leaves.item() == Scalar.LONG;
        if (side == MapSide.EITHER && keys && values) {
            throw new InvalidCode(
                    Misuse.BAD_ENTITY_ID,
                    "has longs as keys and as values. Say which are entities, as in @EntityId(in = MapSide.KEYS).");
        }
        boolean fits = switch (side) {
            case EITHER -> true;
            case KEYS -> keys;
            case VALUES -> values;
            case BOTH -> keys && values;
        };
        if (!fits) {
            throw new InvalidCode(
                    Misuse.BAD_ENTITY_ID,
                    "has no longs where its in = " + side + " says. Remove that, or change the type.");
        }
    }

    static Field.Bounds bounds(Component component) throws InvalidCode {
        Optional<AnnotationUse> range = component.annotation(Range.class);
        if (range.isEmpty()) {
            return Field.Bounds.NONE;
        }
        Field.Bounds bounds = new Field.Bounds(
                range.get().number("min"),
                range.get().number("max"),
                range.get().number("step"));
        if (!(bounds.min() <= bounds.max() && bounds.step() >= 0 && Double.isFinite(bounds.step()))) {
            throw new InvalidCode(
                    Misuse.BAD_RANGE,
                    "has an impossible @Range. Give a min no greater than max, and a step of 0 or more.");
        }
        return bounds;
    }

    /** Enters a field's or constant's names in {@code owners}, the Java name behind each name in files so far. */
    static void claim(MemberName name, Map<String, String> owners) throws InvalidCode {
        for (String text : name.inFiles()) {
            if (text.isBlank()) {
                throw new InvalidCode(
                        Misuse.BAD_NAME, "has an empty saved or former name. Give the name that files use.");
            }
            String owner = owners.putIfAbsent(text, name.java());
            if (owner != null) {
                throw new InvalidCode(
                        Misuse.DUPLICATE_NAME,
                        "goes by \"" + text + "\" in files, as " + owner
                                + " already does. Change a @SavedName or @FormerName.");
            }
        }
    }

    private static void checkIdName(MemberName name, boolean list) throws InvalidCode {
        for (String text : List.of(name.java(), name.saved())) {
            if (text.endsWith("Id") || (list && text.endsWith("Ids"))) {
                throw new InvalidCode(
                        Misuse.UNMARKED_ID,
                        "is named like a reference, and a saved handle would name another entity after a load. Mark it"
                                + " @EntityId if it holds an entity, or @NotEntityId(\"reason\") if it does not.");
            }
        }
    }

    private static boolean isBlank(Component component, Class<? extends Annotation> annotation) {
        return component
                .annotation(annotation)
                .filter(use -> use.text("value").isBlank())
                .isPresent();
    }
}
