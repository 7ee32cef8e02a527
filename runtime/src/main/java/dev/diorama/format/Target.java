package dev.diorama.format;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/**
 * The entity that an op names.
 *
 * @param node the entry or added node that holds its data
 * @param path for a member of a nested instance, that instance's path
 * @param localId its id in its prefab; empty for a plain entity
 * @param instance what its prefab is like, if that can be read
 */
record Target(
        String guid,
        ObjectNode node,
        boolean isRoot,
        String path,
        String localId,
        @Nullable Instance instance) {}
