package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.problem.Problem;
import java.util.List;

/**
 * What a list of ops did.
 *
 * @param scene the scene after them
 * @param changed how many ops changed it; 0 if they add up to nothing, and then the file is not touched
 * @param errors one or more for each op that was skipped
 * @param warnings about ops that were applied, then what validation finds in the changed scene
 * @param unresolved the {@code entity} of each op that matched none
 */
public record MutationResult(
        ObjectNode scene, int changed, List<Problem> errors, List<Problem> warnings, List<JsonNode> unresolved) {}
