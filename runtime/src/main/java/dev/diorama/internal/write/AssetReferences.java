package dev.diorama.internal.write;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.core.PrefabInstanceTrait;
import dev.diorama.internal.format.Resources;
import dev.diorama.internal.format.Resources.Resource;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.spi.AssetVisitor;
import dev.diorama.spi.Columns;
import dev.diorama.spi.TraitType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;

/** Finds the assets that entities name: by generated metadata, and by the format's table for unknown traits. */
public final class AssetReferences {
    private AssetReferences() {}

    /** Collects every reference that is not empty. */
    public static AssetVisitor into(Set<Resource> found) {
        return (kind, reference) -> {
            if (!reference.isEmpty()) {
                found.add(new Resource(kind, reference));
            }
        };
    }

    /** Visits the references of one entity, apart from its link to a prefab. */
    public static void ofEntity(Storage storage, long entity, AssetVisitor visitor) {
        Page page = storage.page(entity);
        for (int trait : storage.traits.withAssets) {
            Columns<?> columns = page.columns[trait];
            if (columns != null && holdsAssets(columns.type()) && page.holds(trait, Page.row(entity))) {
                columns.visitAssets(Page.row(entity), visitor);
            }
        }
        ofKept(PreservedData.of(page.notes(Page.row(entity))), visitor);
    }

    /** Shows each entity's to the visitor that is given for it. */
    public static void ofAll(Storage storage, LongFunction<AssetVisitor> visitors) {
        for (Page page : storage.pages) {
            for (int row = page != null && mayHaveAny(storage, page) ? Bits.next(page.alive, 0) : -1;
                    page != null && row >= 0;
                    row = Bits.next(page.alive, row + 1)) {
                ofEntity(storage, page.entity(row), visitors.apply(page.entity(row)));
            }
        }
    }

    private static boolean mayHaveAny(Storage storage, Page page) {
        for (int trait : storage.traits.withAssets) {
            if (page.columns[trait] != null
                    && holdsAssets(storage.registry.types().get(trait))) {
                return true;
            }
        }
        return page.hasNotes();
    }

    static void ofSubject(List<TraitType<?>> types, WritableEntity subject, AssetVisitor visitor) {
        for (int trait = 0; trait < types.size(); trait++) {
            Columns<?> columns = subject.columns(trait);
            if (columns != null && holdsAssets(types.get(trait))) {
                columns.visitAssets(subject.row(trait), visitor);
            }
        }
        ofKept(subject.kept(), visitor);
    }

    /** Whether a trait names assets to load. The prefab behind an instance is none: the instance is a copy. */
    public static boolean holdsAssets(TraitType<?> type) {
        return type.hasAssets() && type != PrefabInstanceTrait.TYPE;
    }

    private static void ofKept(PreservedData kept, AssetVisitor visitor) {
        if (kept != PreservedData.NOTHING) {
            for (Map.Entry<String, JsonNode> trait : kept.traits.entrySet()) {
                Resources.visit(trait.getKey(), trait.getValue(), visitor);
            }
        }
    }
}
