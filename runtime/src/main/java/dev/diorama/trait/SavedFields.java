package dev.diorama.trait;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A trait's fields as an older file holds them, for a {@link MigrationStep} to change. A getter gives its fallback for a
 * field that is absent, and fails the load, naming the place, for one of another type. Untouched values keep their
 * digits.
 */
public interface SavedFields {
    /**
     * Whether these are only an instance's overrides, because its prefab is missing or was already saved with this step.
     * Setting a field that they lack would override it too.
     */
    boolean isOverride();

    /** The names of the fields that are present. */
    List<String> names();

    /** Whether a field is present. */
    boolean has(String field);

    /** A number. */
    double getDouble(String field, double fallback);

    /** A whole number, exactly. */
    long getLong(String field, long fallback);

    /** {@code true} or {@code false}. */
    boolean getBoolean(String field, boolean fallback);

    /** A string, an enum constant's saved name or a guid. */
    String getString(String field, String fallback);

    /** A nested record, whose changes show here; null if it is absent. */
    @Nullable
    SavedFields getRecord(String field);

    /**
     * A list, whose changes show here; null if it is absent. Its items are the fields {@code "0"}, {@code "1"} and so
     * on, and setting the one after the last appends.
     */
    @Nullable
    SavedFields getList(String field);

    /** Sets a number. */
    void setDouble(String field, double value);

    /** Sets a whole number. */
    void setLong(String field, long value);

    /** Sets {@code true} or {@code false}. */
    void setBoolean(String field, boolean value);

    /** Sets a string. */
    void setString(String field, String value);

    /** Sets a field to an empty record, and gives that. */
    SavedFields setRecord(String field);

    /** Sets a field to an empty list, and gives that. */
    SavedFields setList(String field);

    /** Moves a field's value, whatever its type, to another name. An absent field stays absent. */
    void rename(String field, String newName);

    /** Removes a field if it is present. */
    void remove(String field);
}
