package dev.diorama.tools.live;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Problem;
import java.util.Locale;

/** The JSON form of a finding. */
public final class FindingJson {
    private FindingJson() {}

    /** Its severity, code, message, file, line and column. */
    public static ObjectNode toJson(Problem problem) {
        return JsonTrees.object()
                .put("severity", problem.severity().name().toLowerCase(Locale.ROOT))
                .put("code", problem.code())
                .put("message", problem.message())
                .put("file", problem.place().file())
                .put("line", problem.place().line())
                .put("column", problem.place().column());
    }
}
