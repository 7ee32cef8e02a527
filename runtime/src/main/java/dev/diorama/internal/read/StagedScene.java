package dev.diorama.internal.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.core.Persistent;
import dev.diorama.internal.format.Resources.Resource;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.preserved.Transients;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.Swap;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.identity.GuidClashes;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.internal.write.AssetReferences;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.spi.AssetVisitor;
import dev.diorama.spi.ReferenceField;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A scene that has been read and has yet to join a world. */
public final class StagedScene {
    public final SceneDocument document;
    public final LoadFindings findings;
    public final GuidClashes clashes;
    /** What the scene's entities name, those of its instances included. */
    public final Set<Resource> assets;

    private final SceneBuilder builder;
    private final Map<String, CompiledPrefab> compiledPrefabs;
    private final Map<Long, Long> strays = new LinkedHashMap<>();

    StagedScene(SceneBuilder builder, SceneDocument document) {
        this.assets = builder.assets;
        this.builder = builder;
        this.document = document;
        this.findings = builder.findings;
        this.compiledPrefabs = builder.compiledPrefabs;
        this.clashes = new GuidClashes(document.owner);
        AssetVisitor collector = AssetReferences.into(assets);
        AssetReferences.ofAll(builder.storage, entity -> collector);
    }

    /** What findings call the scene's file. */
    public String file() {
        return builder.file;
    }

    /** The pages that the scene was read into, until it joins others. */
    public Storage storage() {
        return builder.storage;
    }

    /** The prefabs that its instances were made from. */
    public Collection<CompiledPrefab> prefabs() {
        return compiledPrefabs.values();
    }

    /** Refuses a scene that was saved against another content of one of its prefabs. */
    public void requireUnchangedPrefabs() {
        String guid = changedPrefab();
        if (guid != null) {
            throw new ProblemException(
                    "prefab-changed",
                    JsonTrees.placeOf(file(), document.header("prefabHashes").path(guid)),
                    "The prefab " + guid + " has changed since this scene was saved. Check the scene and save it"
                            + " again, or load it without strict prefabs.");
        }
    }

    /** The guid of a prefab whose content is not what the scene was saved against, or null. */
    public @Nullable String changedPrefab() {
        for (CompiledPrefab compiled : compiledPrefabs.values()) {
            JsonNode saved = document.header("prefabHashes").path(compiled.guid());
            if (!saved.isMissingNode() && !compiled.hash().equals(saved.textValue())) {
                return compiled.guid();
            }
        }
        return null;
    }

    /** Gives what was taken from this scene's instances the guid that it now has in them, so that it is not made twice. */
    public void updateGuidsIn(Storage world) {
        for (Guid former : builder.formerGuids) {
            long taken = world.guids.find(former);
            Guid present = world.guids.current(former);
            if (taken != 0 && !world.isMember(taken) && world.guids.find(present) == 0) {
                world.guids.assign(taken, present);
            }
        }
    }

    /** Moves the scene into a staging storage, where the scenes that came before it keep their guids. */
    public void joinStaging(Storage staging) {
        clashes.searchLive(staging);
        yieldTo(staging, storage(), guid -> false);
        new Swap(staging).adopt(storage());
    }

    /**
     * Gives way to the entities of another world. One that this very scene authored takes the place of
     * its entry; for any other, the entry is set aside with its descendants, to be written back.
     *
     * @param home where this scene's entities are now
     * @param wasTaken whether play took the entity with a guid out of this scene, so that the file is not at fault
     */
    public void yieldTo(Storage other, Storage home, Predicate<String> wasTaken) {
        LongList shadowed = new LongList();
        LongList duplicates = new LongList();
        clashes.forEachSuspect(home, entity -> {
            Guid guid = home.guids.of(entity);
            long holder = other.guids.find(guid);
            if (holder == 0) {
                return;
            }
            if (other.owner(holder).guid.equals(document.owner.guid)) {
                other.setOrder(holder, home.order(entity));
                shadowed.add(entity);
            } else {
                duplicates.add(entity);
                if (!isPersistent(other, holder) && home.order(entity) >= 0 && !wasTaken.test(guid.toString())) {
                    findings.report(duplicate(guid, builder.placeOf(home, entity), "another loaded scene"));
                }
            }
        });
        setAside(home, duplicates.toArray());
        spareChildren(other, home, shadowed.toArray());
        remove(home, withDescendants(home, shadowed.toArray()));
    }

    /**
     * A persistent root stands for its whole subtree in the file. An entity that merely came along with one does not, so
     * its children there stay, and go under the live entity.
     */
    private void spareChildren(Storage other, Storage home, long[] shadowed) {
        for (long entity : shadowed) {
            if (home.isAlive(entity) && !isPersistent(home, entity)) {
                for (long child : home.parentLinks.children(entity)) {
                    if (!home.isMember(child) && other.guids.find(home.guids.of(child)) == 0) {
                        home.parentLinks.setParent(child, 0);
                        strays.put(child, other.guids.find(home.guids.of(entity)));
                    }
                }
            }
        }
    }

    /** Once the scene has joined the world, puts the children of shadowed entities under the live ones. */
    public void adoptStrays(Storage world) {
        if (strays.isEmpty()) {
            return;
        }
        strays.forEach((child, parent) -> {
            if (world.isAlive(child)) {
                world.parentLinks.setParent(child, parent);
            }
        });
    }

    /** Every level may hold its own copy of the player; that is how persistence is meant to be used. */
    private static boolean isPersistent(Storage storage, long entity) {
        return storage.traits.has(storage.parentLinks.rootOf(entity), storage.registry.indexOf(Persistent.class));
    }

    /** Lets what is left of this scene in the world take the places of entries that were set aside for a third scene. */
    public void reclaim(Storage live, Owner former) {
        for (long entity : document.aside.isEmpty() ? new long[0] : live.holdings.entitiesOf(former)) {
            String guid = live.guids.of(entity).toString();
            List<SceneDocument.Aside> rest = new ArrayList<>(document.aside);
            rest.stream().filter(aside -> aside.guid().equals(guid)).findFirst().ifPresent(aside -> {
                live.setOrder(entity, aside.order());
                rest.remove(aside);
            });
            document.aside = rest;
        }
    }

    static Problem duplicate(Guid guid, Place place, String holder) {
        return Problem.warning(
                "duplicate-guid",
                place,
                "The guid \"" + guid + "\" is taken by " + holder
                        + ". This entity and its descendants are not loaded, and"
                        + " stay in the file. Remove it, or give it a guid of its own.");
    }

    /** Leaves those of its entities that have these guids out of the world, and in the file. */
    public void setAside(Storage home, List<Guid> guids) {
        LongList roots = new LongList();
        for (Guid guid : guids) {
            long entity = home.guids.findIn(document.owner, home.guids.current(guid));
            if (entity != 0) {
                roots.add(entity);
            }
        }
        setAside(home, roots.toArray());
    }

    void setAside(Storage home, long[] roots) {
        if (roots.length == 0) {
            return;
        }
        Set<Long> going = withDescendants(home, roots);
        document.setAside(home, going, Transients.NONE, builder.prefabs.project.migrations());
        remove(home, going);
    }

    /** Members that were moved out from under an instance's root go with it too. */
    private static Set<Long> withDescendants(Storage home, long[] roots) {
        Set<Long> found = new HashSet<>();
        LongList open = new LongList();
        for (long root : roots) {
            open.add(root);
        }
        while (!open.isEmpty()) {
            LongList subtree = new LongList();
            home.parentLinks.collect(open.removeLast(), subtree, entity -> home.isAlive(entity) && found.add(entity));
            for (long entity : subtree.toArray()) {
                Instance instance = Instance.of(home, entity);
                for (long member : instance != null && instance.root() == entity ? instance.members() : new long[0]) {
                    open.add(member);
                }
            }
        }
        return found;
    }

    private static void remove(Storage home, Set<Long> going) {
        if (going.isEmpty()) {
            return;
        }
        BitSet slots = new BitSet();
        BitSet pages = new BitSet();
        for (long entity : going) {
            slots.set((int) entity);
            pages.set(home.page(entity).index);
        }
        home.unbinder.detachFrom(pages, entity -> slots.get((int) entity));
        for (long entity : going) {
            if (home.isAlive(entity)) {
                home.destroy(entity);
            }
        }
    }

    /**
     * Reports what the file named and the world, which it has now joined, does not hold as it should.
     *
     * @param isExpected whether a target may well be in a scene that comes later, as for a streamed cell
     */
    public void checkAgainst(Storage world, Predicate<Guid> isExpected) {
        for (Map.Entry<Guid, Problem> lost : builder.lostMembers.entrySet()) {
            if (world.references.wasAwaited(lost.getKey()) && world.guids.find(lost.getKey()) == 0) {
                findings.report(lost.getValue());
            }
        }
        builder.linker.singletons.forEach((trait, holder) -> {
            if (world.traits.has(holder, trait) && world.traits.singleton(trait) != holder) {
                findings.report(world.traits.secondSingleton(trait, builder.placeOf(world, holder)));
            }
        });
        for (Linker.Loose use : builder.linker.loose.values()) {
            long target = world.guids.find(use.target());
            ReferenceField field = use.field();
            if (field == null) {
                findings.warn(
                        target == 0 ? "dangling-parent" : "cross-scene-parent",
                        use.place(),
                        "The parent \"" + use.target() + "\" is "
                                + (target == 0 ? "not in this file" : "in another scene")
                                + ", so its child is loaded as a root. The file keeps the parent's guid.");
            } else if (target != 0) {
                Linker.checkTarget(world, target, use, findings);
            } else if (!isExpected.test(use.target()) && !builder.lostMembers.containsKey(use.target())) {
                Problem unbound = Problem.warning(
                        "dangling-reference",
                        use.place(),
                        use.trait() + "." + field.path() + " names \"" + use.target() + "\", which is not loaded. The"
                                + " reference is kept, and binds if that entity arrives.");
                findings.report(unbound);
                if (!JsonValueReader.isNumeric(use.target())) {
                    document.unboundTargets.put(unbound, use.target().toString());
                }
            }
        }
    }
}
