package dev.diorama.tools.project;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.trait.TraitRegistry;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * Where an op on an entity's traits goes.
 *
 * @param node the entry or added node that holds its data
 * @param path for a member of a nested instance, that instance's path
 * @param localId its id in its prefab; empty for a plain entity
 * @param supplied whether its prefab gives it a trait
 */
record Target(ObjectNode node, boolean isRoot, String path, String localId, Predicate<String> supplied) {
    static Target of(FileEntity entity, TraitRegistry traits) {
        CompiledPrefab prefab = entity.prefab;
        CompiledPrefab.Address address =
                Objects.requireNonNullElse(entity.address(), new CompiledPrefab.Address("", ""));
        return new Target(
                entity.node,
                entity.member == 0,
                address.path(),
                address.id(),
                trait -> prefab != null && prefab.supplies(entity.member, trait, traits));
    }
}
