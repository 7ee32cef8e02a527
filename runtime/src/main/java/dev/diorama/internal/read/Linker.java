package dev.diorama.internal.read;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.Persistent;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.internal.write.ReferenceNames;
import dev.diorama.internal.write.WorldEntity;
import dev.diorama.problem.Place;
import dev.diorama.spi.ReferenceField;
import dev.diorama.spi.TraitType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Ties a file's entities together once they all exist, so that the order of entries never matters. */
public final class Linker {
    /** A target that the file does not hold, though another scene may. With no field, it was named as a parent. */
    public record Loose(
            Guid target,
            Place place,
            String trait,
            @Nullable ReferenceField field) {}

    /** One per target and use. */
    public final Map<List<Object>, Loose> loose = new LinkedHashMap<>();

    /** By trait index: the entity that has a singleton in this file. */
    final Map<Integer, Long> singletons = new HashMap<>();

    private final EntityBuilder builder;
    private final Storage storage;
    private final LongList children = new LongList();
    private final List<Guid> parents = new ArrayList<>();
    private final Map<Long, ObjectNode> bare = new HashMap<>();

    Linker(EntityBuilder builder) {
        this.builder = builder;
        this.storage = builder.storage;
    }

    public void requestParent(long child, Guid parent) {
        children.add(child);
        parents.add(parent);
    }

    /** Notes an entry whose prefab is missing, so that only what the game changes in it is ever rewritten. */
    void keepBare(long entity, ObjectNode givenTraits) {
        bare.put(entity, givenTraits);
    }

    public void link() {
        linkParents();
        cutCycles();
        long[] found = builder.resolveAll(storage.references.tokens());
        storage.references.bind((index, target, referrer, trait, field) ->
                noteReference(index < 0 ? builder.resolve(target) : found[index], target, referrer, trait, field));
        addRequiredTraits();
        reportMisplacedTraits();
        ReferenceNames spelling = new ReferenceNames(storage, Set.of());
        bare.forEach((entity, inFile) -> {
            if (storage.isAlive(entity)) {
                ObjectNode asLoaded = builder.writer.treeOfAll(new WorldEntity(storage, spelling, entity));
                PreservedData.edit(
                        storage,
                        entity,
                        kept -> kept.bare = new PreservedData.Bare(respell(inFile, asLoaded), asLoaded));
            }
        });
    }

    /** The given fields with the values that they have now, in which numeric references have become guids. */
    private static ObjectNode respell(ObjectNode given, ObjectNode asLoaded) {
        ObjectNode result = given.deepCopy();
        result.properties().forEach(trait -> {
            if (trait.getValue() instanceof ObjectNode fields) {
                fields.properties().forEach(field -> {
                    if (asLoaded.path(trait.getKey()).has(field.getKey())) {
                        field.setValue(asLoaded.get(trait.getKey()).get(field.getKey()));
                    }
                });
            }
        });
        return result;
    }

    private void linkParents() {
        long[] found = builder.resolveAll(parents);
        for (int at = 0; at < children.size(); at++) {
            long child = children.get(at);
            if (storage.isAlive(child)) {
                Guid named = parents.get(at);
                long parent = found[at];
                if (parent != 0) {
                    storage.parentLinks.setParent(child, parent);
                } else {
                    PreservedData.edit(storage, child, kept -> kept.parent = named.toString());
                    if (!builder.unreported.contains(child)) {
                        loose.putIfAbsent(List.of(named), new Loose(named, builder.placeOf(child), "", null));
                    }
                }
            }
        }
    }

    private void cutCycles() {
        BitSet cleared = new BitSet();
        BitSet climbing = new BitSet();
        for (int at = 0; at < children.size(); at++) {
            if (!storage.isAlive(children.get(at))) {
                continue;
            }
            int start = (int) children.get(at);
            int slot = start;
            for (; slot != 0 && !climbing.get(slot); slot = storage.parentLinks.parent(slot)) {
                climbing.set(slot);
            }
            boolean cycle = slot != 0 && !cleared.get(slot);
            for (int above = start; above != 0 && !cleared.get(above); above = storage.parentLinks.parent(above)) {
                cleared.set(above);
            }
            if (cycle) {
                cut(slot);
            }
        }
    }

    /** Cuts above the lowest guid whose parent the file states, which is the same entity in any order of entries. */
    private void cut(int onCycle) {
        long chosen = 0;
        int slot = onCycle;
        do {
            long entity = storage.entityAt(slot);
            if (chosen == 0 || rank(entity).compareTo(rank(chosen)) < 0) {
                chosen = entity;
            }
            slot = storage.parentLinks.parent(slot);
        } while (slot != onCycle);
        String parent = storage.guids.of(storage.parentLinks.parentOf(chosen)).toString();
        storage.parentLinks.setParent(chosen, 0);
        PreservedData.edit(storage, chosen, kept -> kept.parent = parent);
        builder.findings.warn(
                "parent-cycle",
                builder.placeOf(chosen),
                "The entity \"" + storage.guids.of(chosen) + "\" is its own ancestor, so it is loaded as a root. Give"
                        + " one entity of the cycle another parent.");
    }

    private String rank(long entity) {
        return (storage.order(entity) < 0 ? "1" : "0") + storage.guids.of(entity);
    }

    private long noteReference(long found, Guid target, long referrer, TraitType<?> trait, ReferenceField field) {
        if (!builder.unreported.isEmpty() && builder.unreported.contains(referrer)) {
            return found;
        }
        if (found == 0) {
            loose.computeIfAbsent(
                    List.of(target, field),
                    unused -> new Loose(target, builder.placeOf(referrer), trait.name(), field));
        } else if (!field.requires().isEmpty()) {
            checkTarget(
                    storage,
                    found,
                    new Loose(target, builder.placeOf(referrer), trait.name(), field),
                    builder.findings);
        }
        return found;
    }

    static void checkTarget(Storage storage, long target, Loose use, LoadFindings findings) {
        ReferenceField field = use.field();
        for (Class<?> required : field == null ? List.<Class<?>>of() : field.requires()) {
            int trait = storage.registry.indexOf(required);
            if (field != null && !storage.page(target).holds(trait, Page.row(target))) {
                findings.warn(
                        "wrong-target",
                        use.place(),
                        use.trait() + "." + field.path() + " names \"" + use.target() + "\", which has no "
                                + storage.registry.types().get(trait) + ". Add that trait, or name another entity.");
            }
        }
    }

    private void addRequiredTraits() {
        List<TraitType<?>> types = storage.registry.types();
        for (int trait = 0; trait < types.size(); trait++) {
            for (int required : storage.traits.requirements.of(trait)) {
                for (long entity : storage.traits.holders(trait).toArray()) {
                    if (!storage.page(entity).holds(required, Page.row(entity))) {
                        builder.findings.warn(
                                "missing-required-trait",
                                builder.placeOf(entity),
                                types.get(trait) + " requires " + types.get(required) + ", which an entity lacks. It is"
                                        + " added with its defaults.");
                        storage.traits.addDefault(entity, required);
                    }
                }
            }
        }
    }

    private void reportMisplacedTraits() {
        for (int trait = 0; trait < storage.registry.types().size(); trait++) {
            if (storage.traits.isSingleton(trait)) {
                singletons.put(trait, storage.traits.singleton(trait));
                for (long entity : storage.traits.holders(trait).toArray()) {
                    if (entity != storage.traits.singleton(trait)) {
                        builder.findings.report(storage.traits.secondSingleton(trait, builder.placeOf(entity)));
                    }
                }
            }
        }
        for (long entity : storage.traits
                .holders(storage.registry.indexOf(Persistent.class))
                .toArray()) {
            if (storage.parentLinks.parentOf(entity) != 0) {
                builder.findings.warn(
                        "persistent-child",
                        builder.placeOf(entity),
                        "\"" + storage.guids.of(entity) + "\" is Persistent but has a parent, so it goes where its root"
                                + " goes. Put Persistent on the root.");
            }
        }
    }
}
