package dev.diorama.jmh.compare;

import dev.diorama.jmh.compare.Effort.Kind;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * One side of a row: a benchmark method with its parameters.
 *
 * @param name what the table calls it
 */
record Trial(String name, String benchmark, Map<String, String> params, Kind kind, List<String> jvmArgs) {
    static final int USUAL_SIZE = 100_000;

    private static final String ENTITIES = "entities";

    static Trial of(String name, Class<?> type, String method, Kind kind) {
        return new Trial(
                name, type.getName() + "." + method, Map.of(ENTITIES, Integer.toString(USUAL_SIZE)), kind, List.of());
    }

    Trial with(String param, Object value) {
        Map<String, String> changed = new TreeMap<>(params);
        changed.put(param, value.toString());
        return new Trial(name, benchmark, changed, kind, jvmArgs);
    }

    Trial named(String newName) {
        return new Trial(newName, benchmark, params, kind, jvmArgs);
    }

    Trial inJvm(List<String> args) {
        return new Trial(name, benchmark, params, kind, args);
    }

    int entities() {
        return Integer.parseInt(Objects.requireNonNull(params.get(ENTITIES)));
    }

    Trial sized(int entities) {
        return with(ENTITIES, entities);
    }

    /** This at a million entities, where a call takes ten times as long. */
    Trial atMillion() {
        Kind slower = switch (kind) {
            case BRIEF -> Kind.MEDIUM;
            case LONG, LONG_AND_VARIED -> Kind.VERY_LONG;
            case STALL -> Kind.LONG_STALL;
            default -> kind;
        };
        return new Trial(name, benchmark, params, slower, jvmArgs).sized(1_000_000);
    }
}
