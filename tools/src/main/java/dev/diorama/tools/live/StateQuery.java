package dev.diorama.tools.live;

import dev.diorama.tools.schema.NearNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parameters of a request for the live state. One that is empty counts as absent. */
final class StateQuery {
    private static final List<String> FILTERS = List.of("id", "guid", "name", "where", "trait");
    private static final List<String> DETAILS = List.of("full", "world", "bounds", "contacts");
    private static final List<String> ALL = Stream.of(FILTERS, DETAILS, List.of("resources", "limit", "precision"))
            .flatMap(List::stream)
            .toList();
    private static final long INDEX_LIMIT = 200;
    private static final long DEFAULT_PRECISION = 9;
    private static final long FINEST_PRECISION = 17;

    final List<String> warnings = new ArrayList<>();
    final @Nullable Long id;
    final long limit;
    /** Significant digits; 0 for all. */
    final int precision;

    private final Map<String, String> given;
    private final boolean isIndex;

    private StateQuery(Map<String, String> given) {
        this.given = given;
        isIndex = !isFiltered() && DETAILS.stream().noneMatch(this::flag);
        id = given.containsKey("id") ? number("id", 0) : null;
        limit = number("limit", isIndex() ? INDEX_LIMIT : Long.MAX_VALUE);
        precision = (int) Math.min(number("precision", DEFAULT_PRECISION), FINEST_PRECISION);
    }

    static StateQuery parse(Map<String, String> parameters) {
        Map<String, String> given = new TreeMap<>(parameters);
        given.values().removeIf(String::isEmpty);
        StateQuery query = new StateQuery(given);
        for (String name : given.keySet()) {
            if (!ALL.contains(name)) {
                query.warnings.add("There is no parameter \"" + name + "\"." + NearNames.hint(name, ALL));
            } else if (Set.of("bounds", "contacts").contains(name) && query.flag(name)) {
                query.warnings.add("There are no " + name + " to give: drawing and physics are the game's own.");
            }
        }
        return query;
    }

    @Nullable
    String text(String name) {
        return given.get(name);
    }

    boolean flag(String name) {
        String value = given.get(name);
        return "1".equals(value) || "true".equals(value);
    }

    boolean isFiltered() {
        return FILTERS.stream().anyMatch(given::containsKey);
    }

    /** Whether only names are wanted, and no values. */
    boolean isIndex() {
        return isIndex;
    }

    private long number(String name, long fallback) {
        String text = given.get(name);
        try {
            long number = text == null ? fallback : Long.parseLong(text);
            if (number < 0 && !name.equals("id")) {
                throw new NumberFormatException();
            }
            return number;
        } catch (NumberFormatException notWhole) {
            throw new Refusal(400, name + " takes a whole number from 0, not \"" + text + "\".");
        }
    }
}
