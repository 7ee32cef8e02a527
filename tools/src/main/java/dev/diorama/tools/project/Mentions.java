package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what data might refer to when nothing says which of its strings are references. */
public final class Mentions {
    private static final Pattern GUID = Pattern.compile("[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}");

    private Mentions() {}

    /** Every string and key of a tree, and every guid inside one, since some fields hold JSON as text. */
    public static Set<String> in(JsonNode tree) {
        Set<String> strings = new HashSet<>();
        visit(tree, strings::add);
        return strings;
    }

    private static void visit(JsonNode tree, Consumer<String> visitor) {
        if (tree.isTextual()) {
            visitor.accept(tree.textValue());
            if (tree.textValue().length() > 36) {
                Matcher guids = GUID.matcher(tree.textValue());
                while (guids.find()) {
                    visitor.accept(guids.group());
                }
            }
        }
        tree.fieldNames().forEachRemaining(visitor);
        tree.forEach(child -> visit(child, visitor));
    }
}
