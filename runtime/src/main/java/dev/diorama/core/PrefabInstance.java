package dev.diorama.core;

import dev.diorama.annotations.AssetRef;
import dev.diorama.annotations.EntityId;
import dev.diorama.annotations.NotEntityId;
import dev.diorama.annotations.OnMissing;
import dev.diorama.annotations.Trait;

/**
 * Marks an entity as a member of a prefab instance. The loader maintains it.
 *
 * @param source the prefab's guid
 * @param localId the member's row in that prefab
 * @param rootInstanceId the root of the instance
 * @param parentLocalId for the root of a nested instance, its row in the outer prefab
 */
@Trait
public record PrefabInstance(
        @AssetRef("prefab") String source,
        @NotEntityId("a row of the prefab") int localId,
        @EntityId(onMissing = OnMissing.STRIP_TRAIT) long rootInstanceId,
        @NotEntityId("a row of the outer prefab") int parentLocalId) {}
