package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Set;

/**
 * The entity that an op names.
 *
 * @param node the entry or added node that holds its data
 * @param path for a member of a nested instance, that instance's path
 * @param localId its id in its prefab; empty for a plain entity
 * @param supplied the traits that its prefab is known to give it
 */
record Target(String guid, ObjectNode node, boolean isRoot, String path, String localId, Set<String> supplied) {
    static Target of(String guid, ObjectNode node, Member member) {
        return new Target(guid, node, member.parent == null, member.address.path(), member.address.id(), member.traits);
    }
}
