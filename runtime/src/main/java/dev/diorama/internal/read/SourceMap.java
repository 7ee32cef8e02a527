package dev.diorama.internal.read;

import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.problem.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where in a scene's file each entity of a load comes from. Tools edit files through it, so that they never decide
 * what a file means.
 *
 * @param origins every entity, those that a load sets aside too
 * @param entriesById for each number that a reference may hold, the index of the entry that it names
 */
public record SourceMap(String sceneId, List<Origin> origins, Map<Long, Integer> entriesById) {
    /**
     * One entity.
     *
     * @param parent the guid of the parent that the file gives it, whether or not a load can put it there
     * @param isSetAside whether an entity that was made earlier has its guid
     * @param node the index of the entry that holds its data, or a higher number for a node that an instance adds
     * @param place where that entry or node begins
     * @param prefab null unless it is part of an instance
     * @param member its index in the prefab; 0 for a root and for a plain entity
     */
    public record Origin(
            String guid,
            String parent,
            boolean isSetAside,
            int node,
            Place place,
            @Nullable CompiledPrefab prefab,
            int member) {}

    static SourceMap of(EntityBuilder builder, Map<Long, Integer> entriesById) {
        List<Origin> origins = new ArrayList<>();
        Storage storage = builder.storage;
        storage.forEach(entity -> {
            CompiledPrefab.Instance instance = CompiledPrefab.Instance.of(storage, entity);
            if (instance == null) {
                origins.add(originOf(builder, entity, entity, null, 0));
            } else if (instance.root() == entity) {
                long[] members = instance.members();
                for (int member = 0; member < members.length; member++) {
                    if (storage.isAlive(members[member])) {
                        origins.add(originOf(builder, members[member], entity, instance.compiled(), member));
                    }
                }
            }
        });
        origins.sort(Comparator.comparingInt(Origin::node));
        return new SourceMap(builder.owner.guid, origins, entriesById);
    }

    private static Origin originOf(
            EntityBuilder builder, long entity, long root, @Nullable CompiledPrefab prefab, int member) {
        Storage storage = builder.storage;
        Guid guid = storage.guids.of(entity);
        long parent = storage.parentLinks.parentOf(entity);
        return new Origin(
                guid.toString(),
                parent != 0
                        ? storage.guids.of(parent).toString()
                        : Objects.requireNonNullElse(PreservedData.of(storage, entity).parent, ""),
                storage.guids.findIn(builder.owner, guid) != entity,
                (int) storage.order(root),
                builder.placeOf(root),
                prefab,
                member);
    }
}
