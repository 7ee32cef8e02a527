package dev.diorama.spi;

import dev.diorama.trait.FieldNames;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The token that the processor writes for a trait, such as {@code VelocityTrait.TYPE}. Games name traits by their
 * record's class and seldom touch it.
 *
 * @param <T> the trait's record
 */
public abstract class TraitType<T> {
    private final Class<T> valueClass;
    private final String name;
    private final Category category;
    private volatile @Nullable List<Column> columns;

    /** How the format classes a trait. */
    public enum Category {
        /** Data that any number of entities carry. */
        COMPONENT,
        /** Data that one entity of a world carries. */
        RESOURCE,
        /** A mark with no fields. */
        TAG
    }

    /** For generated code. */
    protected TraitType(Class<T> valueClass, String name, Category category) {
        this.valueClass = valueClass;
        this.name = name;
        this.category = category;
    }

    /** The record's class. It serves as a key and is never reflected on. */
    public final Class<T> valueClass() {
        return valueClass;
    }

    /** The name in saved files. */
    public final String name() {
        return name;
    }

    /** How the format classes this trait. */
    public final Category category() {
        return category;
    }

    /** Names under which older files hold this trait. */
    public List<String> formerNames() {
        return List.of();
    }

    /** The traits that come with this one. */
    public List<Class<?>> requires() {
        return List.of();
    }

    /** Whether a saved field, at any depth, is an {@code @EntityId} that {@link Columns#remap} visits. */
    public boolean hasReferences() {
        return false;
    }

    /** Whether such a field says what happens when its target is destroyed. */
    public boolean reactsToDestruction() {
        return false;
    }

    /** Whether a field, at any depth, is an {@code @AssetRef}. */
    public boolean hasAssets() {
        return false;
    }

    /** Whether a column holds a {@code @RuntimeOnly} field, which a copy must reset. */
    public boolean hasRuntimeFields() {
        return false;
    }

    /** Whether a column holds objects, which a row must let go of when its entity does. */
    public boolean holdsObjects() {
        return false;
    }

    /** The saved fields, in the order that they are written. */
    public abstract FieldNames fields();

    /** Its arrays, numbered as {@link Columns#array} gives them. */
    public final List<Column> columns() {
        List<Column> known = columns;
        if (known == null) {
            known = describeColumns();
            columns = known;
        }
        return known;
    }

    /** For generated code. */
    protected abstract List<Column> describeColumns();

    /** This trait's entry in the exported schema, as JSON text. */
    public abstract String schemaJson();

    /** Storage for {@code capacity} rows, whose contents mean nothing until they are set or reset. */
    public abstract Columns<T> newColumns(int capacity, EntityRows entities);

    @Override
    public final String toString() {
        return name;
    }
}
