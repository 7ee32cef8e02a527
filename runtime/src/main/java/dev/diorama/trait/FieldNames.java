package dev.diorama.trait;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The saved names of a record's fields or of an enum's constants, with the names that they had before. */
public final class FieldNames {
    private final String[] names;
    private final Map<String, Integer> indexes = new HashMap<>();

    /** Takes, for each field in order, its saved name followed by its former names. */
    public FieldNames(List<List<String>> spellings) {
        names = new String[spellings.size()];
        for (int index = 0; index < names.length; index++) {
            names[index] = spellings.get(index).get(0);
            for (String spelling : spellings.get(index)) {
                indexes.put(spelling, index);
            }
        }
    }

    /** How many fields there are. */
    public int size() {
        return names.length;
    }

    /** A field's current name. */
    public String name(int index) {
        return names[index];
    }

    /** The current names, in order. */
    public List<String> all() {
        return List.of(names);
    }

    /** The field with this current or former name, or -1. */
    public int indexOf(String name) {
        Integer index = indexes.get(name);
        return index == null ? -1 : index;
    }
}
