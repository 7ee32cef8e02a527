package dev.diorama.hierarchy;

import dev.diorama.core.EntityAttributes;
import dev.diorama.core.EntityAttributesRef;
import dev.diorama.core.EntityAttributesView;
import dev.diorama.core.Persistent;
import dev.diorama.core.PrefabInstance;
import dev.diorama.core.Tags;
import dev.diorama.internal.Facades;
import dev.diorama.internal.storage.EntityBatch;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Custody;
import dev.diorama.internal.storage.attached.Notes;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.world.HookCause;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * A world's hierarchy. World-space getters are always current, and they and the setters allocate nothing; both need
 * the entity to have a {@code Transform}. Searches include inactive entities.
 */
public final class SceneGraph {
    private final World world;
    private final Storage storage;
    private final Propagation propagation;
    private final WorldSpace space;
    private @Nullable TagIndex tags;

    private SceneGraph(World world) {
        this.world = world;
        this.storage = Facades.inside(world);
        this.propagation = new Propagation(storage);
        this.space = new WorldSpace(world, propagation);
    }

    /** The graph of a world that has the core traits. */
    public static SceneGraph of(World world) {
        return world.service(SceneGraph.class, SceneGraph::new);
    }

    /** The entity's parent, or {@link World#NONE}. */
    public long parent(long entity) {
        return storage.parentLinks.parentOf(entity);
    }

    /** The entity's children, or the roots for {@link World#NONE}: by {@code sortOrder}, then file order, then age. */
    public long[] children(long parent) {
        LongList found = new LongList();
        if (parent == World.NONE) {
            storage.forEach(entity -> {
                if (parent(entity) == World.NONE) {
                    found.add(entity);
                }
            });
        } else {
            Arrays.stream(storage.parentLinks.children(parent)).forEach(found::add);
        }
        return sorted(
                Arrays.stream(found.toArray()),
                Comparator.comparingInt(this::sortOrder)
                        // A prefab's own members come first, as they do after every load.
                        .thenComparing(child -> !storage.isMember(child))
                        .thenComparingLong(storage::order)
                        .thenComparing(world::guid));
    }

    /** The entity and its descendants, each parent ahead of its children. */
    public long[] subtree(long root) {
        storage.page(root);
        return storage.parentLinks.subtree(root);
    }

    /** Puts the entity at an index among its siblings, by renumbering their {@code sortOrder}. */
    public void setSiblingIndex(long entity, int index) {
        List<Long> siblings = new ArrayList<>();
        for (long sibling : children(parent(entity))) {
            if (sibling != entity && storage.owner(sibling) == storage.owner(entity)) {
                siblings.add(sibling);
            }
        }
        siblings.add(index, entity);
        for (int at = 0; at < siblings.size(); at++) {
            if (sortOrder(siblings.get(at)) != at) {
                attributes(siblings.get(at)).sortOrder(at);
            }
        }
    }

    /**
     * Moves an entity under a parent, or to the top for {@link World#NONE}, keeping its world position, rotation
     * and scale. An ancestor's scale of zero counts as 1 here, so that the pose survives a stay under it. A cycle and a persistent child are refused. So is a parent in another scene, unless one of the two is
     * carried: what is picked up or put down goes to its new parent's scene.
     */
    public void setParent(long child, long parent) {
        reparent(child, parent, true);
    }

    /** As {@link #setParent}, but the transform stays as it is and so the entity moves. */
    public void setParentKeepingLocal(long child, long parent) {
        reparent(child, parent, false);
    }

    private void reparent(long child, long parent, boolean keepsPose) {
        Owner present = storage.owner(child);
        storage.beginStructuralChange();
        Custody custody = storage.custody;
        Owner destination = custody == null ? present : custody.destinationOf(child, parent);
        if (destination == present) {
            storage.parentLinks.requireFitParent(child, parent);
        } else if (parent != World.NONE) {
            storage.parentLinks.requireLasting(parent);
        }
        if (parent != World.NONE && world.has(child, Persistent.class)) {
            throw new IllegalArgumentException(
                    "Only a root can be persistent. Remove Persistent from the entity before giving it a parent.");
        }
        storage.hooks.runner.beginChange();
        try {
            if (keepsPose) {
                space.keepPoseUnder(child, parent);
            }
            if (custody != null && destination != present) {
                custody.handOver(child, destination);
            }
            storage.parentLinks.setParent(child, parent);
        } finally {
            storage.hooks.runner.endChange();
        }
    }

    /**
     * Copies a subtree under the same parent and gives the copy's root. References inside it point into the copy,
     * guids are new, and runtime-only fields are at their defaults when the add hooks run.
     */
    public long duplicate(long root) {
        long[] originals = storage.parentLinks.subtreeInOrder(root);
        if (parent(root) != World.NONE) {
            storage.parentLinks.requireLasting(parent(root));
        }
        int held = storage.hooks.hold();
        try {
            long[] copies = new EntityBatch(storage, originals).stamp(storage, storage.owner(root));
            for (int at = 0; at < copies.length; at++) {
                // Part of a prefab instance is no instance.
                if (storage.group(originals[at]) != null && storage.group(copies[at]) == null) {
                    world.remove(copies[at], PrefabInstance.class);
                }
            }
            renameInNotes(originals, copies);
            storage.parentLinks.setParent(copies[0], parent(root));
            storage.hooks.explain(held, (copy, trait) -> HookCause.DUPLICATED);
            return copies[0];
        } finally {
            storage.hooks.release(held);
        }
    }

    /** Points the references inside retired items at the copies, like all others. */
    private void renameInNotes(long[] originals, long[] copies) {
        Map<String, String> guids = new HashMap<>();
        for (long copy : copies) {
            Notes notes = storage.notes(copy);
            if (notes != null && !notes.traitsWithValues().isEmpty()) {
                for (int at = guids.size(); at < copies.length; at++) {
                    guids.put(world.guid(originals[at]), world.guid(copies[at]));
                }
                storage.setNotes(copy, notes.renamed(guid -> guids.getOrDefault(guid, guid)));
            }
        }
    }

    /** The entity's name; empty if it has none. */
    public String name(long entity) {
        return hasAttributes(entity) ? EntityAttributesView.of(world, entity).name() : "";
    }

    /** Names the entity. */
    public void setName(long entity, String name) {
        attributes(entity).name(name);
    }

    /** The name of the entity's layer; empty if it has none. Test it against a {@link LayerMask}. */
    public String layer(long entity) {
        return hasAttributes(entity) ? EntityAttributesView.of(world, entity).layer() : "";
    }

    /** Puts the entity on a layer. */
    public void setLayer(long entity, String layer) {
        attributes(entity).layer(layer);
    }

    /** The first entity with this name in file order, or {@link World#NONE}. It looks at every named entity. */
    public long findByName(String name) {
        long[] named = storage.traits
                .holders(storage.registry.indexOf(EntityAttributes.class))
                .toArray();
        long[] found = sorted(Arrays.stream(named).filter(entity -> name(entity).equals(name)), byAge());
        return found.length == 0 ? World.NONE : found[0];
    }

    /** The entity at a path of names from a root, such as {@code "Player/Hand"}, or {@link World#NONE}. */
    public long findByPath(String path) {
        return findByPath(World.NONE, path);
    }

    /** The entity at a path from another, such as {@code "../Door"}, or {@link World#NONE}. */
    public long findByPath(long from, String path) {
        long at = path.startsWith("/") ? World.NONE : from;
        for (String step : path.split("/", -1)) {
            if (step.equals("..")) {
                if (at == World.NONE) {
                    return World.NONE;
                }
                at = parent(at);
            } else if (!step.isEmpty() && !step.equals(".")) {
                at = Arrays.stream(children(at))
                        .filter(child -> name(child).equals(step))
                        .findFirst()
                        .orElse(World.NONE);
                if (at == World.NONE) {
                    return World.NONE;
                }
            }
        }
        return at;
    }

    /** Whether the entity is alive and has the tag. */
    public boolean hasTag(long entity, String tag) {
        return TagIndex.has(world, entity, tag);
    }

    /** Gives the entity a tag, unless it has it. */
    public void addTag(long entity, String tag) {
        if (!hasTag(entity, tag)) {
            Tags current = world.find(entity, Tags.class);
            List<String> names = new ArrayList<>(current == null ? List.of() : current.names());
            names.add(tag);
            world.set(entity, new Tags(names));
        }
    }

    /** Takes a tag from the entity, if it has it. */
    public void removeTag(long entity, String tag) {
        if (hasTag(entity, tag)) {
            List<String> names = new ArrayList<>(world.get(entity, Tags.class).names());
            names.removeIf(tag::equals);
            world.set(entity, new Tags(names));
        }
    }

    /** The entities with a tag, in file order, from an index. */
    public long[] findByTag(String tag) {
        if (tags == null) {
            tags = new TagIndex(world);
        }
        return sorted(tags.find(tag), byAge());
    }

    /** Writes the entity's world matrix into {@code dest} and returns it. */
    public Matrix4f worldMatrix(long entity, Matrix4f dest) {
        return space.matrix(entity, dest);
    }

    /** Writes the entity's world position into {@code dest} and returns it. */
    public Vector3f worldPosition(long entity, Vector3f dest) {
        return space.position(entity, dest);
    }

    /** Writes the entity's world rotation into {@code dest} and returns it. Where axes are sheared, it is that of X. */
    public Quaternionf worldRotation(long entity, Quaternionf dest) {
        return space.rotation(entity, dest);
    }

    /** Writes the lengths of the entity's axes, negative where mirrored, into {@code dest} and returns it. */
    public Vector3f worldScale(long entity, Vector3f dest) {
        return space.scale(entity, dest);
    }

    /** Moves the entity to a point in world space. */
    public void setWorldPosition(long entity, float x, float y, float z) {
        space.setPosition(entity, x, y, z);
    }

    /** Turns the entity to a rotation in world space. */
    public void setWorldRotation(long entity, Quaternionfc rotation) {
        space.setRotation(entity, rotation);
    }

    /** Gives the entity a position, rotation and scale in world space. Shear that its ancestors do not give is lost. */
    public void setWorldMatrix(long entity, Matrix4fc matrix) {
        space.setMatrix(entity, matrix);
    }

    /** Recomputes the cached world matrices of what changed. A scene manager does so once a frame. */
    public void propagate() {
        propagation.run();
    }

    /** Lets large propagations use this many threads of the common pool. The results keep the same bits. */
    public void setPropagationThreads(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("Propagation needs at least one thread, not " + threads + ".");
        }
        propagation.setThreads(threads);
    }

    private int sortOrder(long entity) {
        return hasAttributes(entity) ? EntityAttributesView.of(world, entity).sortOrder() : 0;
    }

    private boolean hasAttributes(long entity) {
        storage.page(entity);
        return world.has(entity, EntityAttributes.class);
    }

    private EntityAttributesRef attributes(long entity) {
        world.add(entity, EntityAttributes.class);
        return EntityAttributesRef.of(world, entity);
    }

    private Comparator<Long> byAge() {
        return Comparator.<Long>comparingLong(storage::rank).thenComparing(world::guid);
    }

    private static long[] sorted(LongStream entities, Comparator<Long> order) {
        return entities.boxed().sorted(order).mapToLong(Long::longValue).toArray();
    }
}
