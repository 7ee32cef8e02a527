package dev.diorama.tools.editor.image;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.CompiledPrefab.Instance;
import dev.diorama.internal.prefab.Instances;
import dev.diorama.internal.prefab.Overrides;
import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.preserved.Transients;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.sets.Bits;
import dev.diorama.internal.storage.sets.LongList;
import dev.diorama.internal.write.ReferenceNames;
import dev.diorama.internal.write.TraitWriter;
import dev.diorama.internal.write.WorldEntity;
import dev.diorama.spi.TraitType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What an editor does to entities. Traits and fields go by their saved names, whether or not they are registered. */
public final class EntityEdits {
    private final Storage storage;
    private final TraitWriter writer;

    public EntityEdits(Storage storage) {
        this.storage = storage;
        this.writer = new TraitWriter(storage.registry);
    }

    /** An entity's traits, each in its saved form. */
    public ObjectNode traitsOf(long entity) {
        return writer.treeOfAll(new WorldEntity(storage, new ReferenceNames(storage, Set.of()), entity));
    }

    /** A trait as the entity's prefab gives it, but for references to members; a missing node if none does. */
    public JsonNode inherited(long entity, String trait) {
        Instance instance = Instance.of(storage, entity);
        for (int member = 0; instance != null && member < instance.members().length; member++) {
            if (instance.members()[member] == entity) {
                return writer.treeOfAll(instance.compiled().subject(member, other -> ""))
                        .path(trait);
            }
        }
        return MissingNode.getInstance();
    }

    /** Reads fields into a trait as a file's are read, adding the trait if it is absent. */
    public void merge(long entity, String trait, JsonNode fields) {
        int index = storage.registry.indexOf(trait);
        if (index >= 0 && !storage.page(entity).holds(index, Page.row(entity))) {
            forget(entity, trait);
            storage.traits.addDefault(entity, index);
        }
        ObjectNode traits = JsonTrees.object();
        traits.set(trait, fields);
        Overrides.read(storage, writer, entity, traits, "", new LoadFindings());
        if (index >= 0) {
            storage.page(entity).columnsFor(index).markWritten(Page.row(entity));
        }
        storage.references.bind();
    }

    /** Removes a trait with all that was kept for it. */
    public void remove(long entity, String trait) {
        int index = storage.registry.indexOf(trait);
        if (index >= 0) {
            storage.traits.remove(entity, index);
        }
        forget(entity, trait);
    }

    private void forget(long entity, String trait) {
        if (storage.notes(entity) != null) {
            PreservedData.edit(storage, entity, kept -> {
                kept.traits.remove(trait);
                kept.patches = new HashMap<>(kept.patches);
                kept.patches.remove(trait);
                kept.marks = new HashSet<>(kept.marks);
                kept.marks.removeIf(mark -> mark.trait().equals(trait));
            });
        }
    }

    /** Destroys entities with their descendants. References to them keep their guids, and bind if they return. */
    public void destroy(long... entities) {
        storage.unbinder.destroyTargets(entities);
    }

    private static boolean mark(BitSet slots, long entity) {
        slots.set((int) entity);
        return true;
    }

    /** Marks what a member overrides, as a load would, so that it keeps those values when its prefab changes. */
    public void markOverrides(long entity) {
        if (Instance.of(storage, entity) != null) {
            ObjectNode overrides = new Instances(storage).overridesOf(entity);
            if (!overrides.isEmpty()) {
                Overrides.markAll(storage, entity, overrides);
            }
        }
    }

    /** Makes edits of {@code Transient} entities part of their files, as no change by a game is. */
    public void keepAsAuthored(long... entities) {
        Transients transients = Transients.in(storage);
        Arrays.stream(entities)
                .filter(transients::contains)
                .forEach(entity -> Transients.keepAsAuthored(storage, writer, entity));
    }

    /** The content hash of the prefab that the entity is the root of an instance of; empty if it is no such root. */
    public String prefabHash(long entity) {
        Instance instance = storage.isAlive(entity) ? Instance.of(storage, entity) : null;
        return instance != null && instance.root() == entity
                ? instance.compiled().hash()
                : "";
    }

    /** The guid of the prefab whose instance the entity is part of. */
    public String prefabOf(long member) {
        return Objects.requireNonNull(Instance.of(storage, member)).compiled().guid();
    }

    /** Subtrees, with the members that were moved out of the instances in them, and their subtrees. */
    public long[] reachOf(long... roots) {
        BitSet slots = new BitSet();
        LongList found = new LongList();
        for (long root : roots) {
            storage.parentLinks.collect(root, found, entity -> !slots.get((int) entity) && mark(slots, entity));
        }
        for (int at = 0; at < found.size(); at++) {
            Instance instance = Instance.of(storage, found.get(at));
            if (instance != null && instance.root() == found.get(at)) {
                for (long member : instance.members()) {
                    storage.parentLinks.collect(
                            member,
                            found,
                            each -> storage.isAlive(each) && !slots.get((int) each) && mark(slots, each));
                }
            }
        }
        return found.toArray();
    }

    /** The entities with a reference to any of these, each with the paths of those fields. It looks at every reference. */
    public Map<Long, Set<String>> referrersOf(long... targets) {
        Set<Long> wanted = Arrays.stream(targets).boxed().collect(Collectors.toSet());
        Map<Long, Set<String>> found = new LinkedHashMap<>();
        for (int trait = 0; trait < storage.registry.types().size(); trait++) {
            TraitType<?> type = storage.registry.types().get(trait);
            for (Page page : type.hasReferences() ? storage.traits.pagesWith(trait) : List.<Page>of()) {
                for (int row = Bits.next(page.alive, 0); row >= 0; row = Bits.next(page.alive, row + 1)) {
                    long entity = page.entity(row);
                    if (page.holds(trait, row)) {
                        page.columnsFor(trait).remap(row, (stored, field) -> {
                            if (wanted.contains(stored)) {
                                found.computeIfAbsent(entity, unused -> new TreeSet<>())
                                        .add(type.name() + "." + field.path());
                            }
                            return stored;
                        });
                    }
                }
            }
        }
        return found;
    }

    /** What an entity's entry is called in its file, where that is not its name; otherwise empty. */
    public String labelOf(long entity, String name) {
        PreservedData.Label label = PreservedData.of(storage, entity).label;
        String text = label != null && label.name().equals(name) ? JsonTrees.string(label.label()) : "";
        return text.equals(name) ? "" : text;
    }

    /** Makes an instance's members plain entities, under the guids that they have. {@code inOrder} is its reach. */
    public void unpack(long root, long[] inOrder) {
        long[] members = Objects.requireNonNull(Instance.of(storage, root)).members();
        Arrays.stream(inOrder).forEach(storage.guids::of);
        for (long member : Arrays.stream(members).filter(storage::isAlive).toArray()) {
            Instances.release(storage, member);
            PreservedData.edit(storage, member, kept -> {
                kept.marks = Set.of();
                kept.leftover = null;
            });
        }
        Arrays.stream(inOrder)
                .filter(entity -> entity != root && !storage.isMember(entity))
                .forEach(storage.spawner::orderLast);
    }

    /** Replaces an instance and its {@linkplain #reachOf reach} with a fresh one in its place, and gives the root. */
    public long restamp(long root) {
        Instance old = Objects.requireNonNull(Instance.of(storage, root));
        Guid guid = storage.guids.of(root);
        long fresh = old.compiled().stamp(storage, storage.owner(root))[0];
        long[] reach = reachOf(root);
        long parent = storage.parentLinks.parentOf(root);
        storage.setOrder(fresh, storage.order(root));
        destroy(reach);
        storage.parentLinks.setParent(fresh, storage.isAlive(parent) ? parent : 0);
        storage.guids.assign(fresh, guid);
        storage.references.bind();
        return fresh;
    }
}
