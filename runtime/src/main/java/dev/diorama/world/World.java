package dev.diorama.world;

import dev.diorama.core.CoreTraits;
import dev.diorama.internal.Facade;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Spawner;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.TraitTable;
import dev.diorama.internal.storage.events.GuardedListener;
import dev.diorama.internal.storage.identity.Guid;
import dev.diorama.internal.storage.identity.GuidMint;
import dev.diorama.internal.storage.rollback.History;
import dev.diorama.internal.storage.rollback.SavedState;
import dev.diorama.problem.ProblemListener;
import dev.diorama.spi.Columns;
import dev.diorama.spi.Revision;
import dev.diorama.spi.TraitType;
import dev.diorama.spi.loop.Loop;
import dev.diorama.spi.loop.LoopPlan;
import dev.diorama.trait.TraitRegistry;
import dev.diorama.trait.TraitSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Entities and their traits. An entity is a {@code long} handle, and a dead one never names a later entity, short of a
 * {@linkplain Checkpoints#restore rollback} to before it was made. Changes
 * apply at once. A world belongs to one thread.
 *
 * <p>Traits are named by their record's class. {@link #get} builds a record; hot code uses the generated views, refs
 * and loops instead. Using a dead entity throws, except in the methods that ask about it and in {@link #destroy}.
 */
public final class World extends Facade<Storage> {
    /** The handle that names no entity. */
    public static final long NONE = 0;

    private final Storage storage;
    private final Revision revision;
    private final TraitRegistry registry;
    private final TraitTable table;
    private final Spawner spawner;
    private final IdentityHashMap<LoopPlan, Loop> loops = new IdentityHashMap<>();
    private final IdentityHashMap<Class<?>, Object> services = new IdentityHashMap<>();
    private final Queue<Runnable> deferred = new ArrayDeque<>();
    private @Nullable Signal<Long> destroyed;

    /** A world with no scenes that knows the built-in traits and these, and logs its findings: for tests and tools. */
    public static World of(TraitSet... modules) {
        List<TraitSet> all = new ArrayList<>(List.of(modules));
        all.add(CoreTraits.ALL);
        return new World(TraitRegistry.of(all));
    }

    /** A world with no scenes, which logs its findings. A {@code SceneManager} makes its own. */
    public World(TraitRegistry traits) {
        this(traits, ProblemListener.logging());
    }

    /** A world with no scenes. */
    public World(TraitRegistry traits, ProblemListener problems) {
        this(traits, new GuardedListener(problems));
    }

    private World(TraitRegistry traits, GuardedListener problems) {
        this(new Storage(traits, problems));
        problems.passErrorsTo(storage.hooks.runner);
        storage.reclaimer.start();
        storage.reactions.start();
        storage.history.parts.add(DeferredWork::new);
        table.avoidCollisions();
    }

    /** A view of pages that a load is building. Games have no way to such pages. */
    public World(Storage storage) {
        super(storage);
        this.storage = storage;
        this.revision = storage.revision;
        this.registry = storage.registry;
        this.table = storage.traits;
        this.spawner = storage.spawner;
    }

    /** Work that was waiting at a checkpoint waits again, and what the undone frames left does not. */
    private final class DeferredWork implements History.Part {
        private final List<Runnable> waiting = new ArrayList<>();

        @Override
        public void take() {
            waiting.clear();
            if (!deferred.isEmpty()) {
                waiting.addAll(deferred);
            }
        }

        /** Early, so that what the remove hooks defer is not lost. */
        @Override
        public void beforeRestore() {
            deferred.clear();
            if (!waiting.isEmpty()) {
                deferred.addAll(waiting);
            }
        }
    }

    /** The traits that this world knows. */
    public TraitRegistry traits() {
        return registry;
    }

    /** How many entities are alive. */
    public int size() {
        return storage.size();
    }

    /** Makes an entity with no traits. It belongs to the primary scene. */
    public long spawn() {
        return spawner.spawn(storage.primary());
    }

    /** Makes an entity with these traits. Add hooks run once it has them all. */
    public long spawn(Record... traits) {
        return spawnChild(NONE, traits);
    }

    /** Makes an entity and hands it to the initialiser before any add hook runs. If that throws, no entity is left. */
    public long spawn(LongConsumer initialiser) {
        return spawnChild(NONE, initialiser);
    }

    /** Makes an entity under a parent, in the parent's scene. */
    public long spawnChild(long parent, Record... traits) {
        return spawner.spawn(parent, traits);
    }

    /** Makes an entity under a parent, in the parent's scene, and initialises it before any add hook runs. */
    public long spawnChild(long parent, LongConsumer initialiser) {
        return spawner.spawn(parent, initialiser);
    }

    /** Destroys an entity and its descendants. False if it was dead already. */
    public boolean destroy(long entity) {
        return storage.destroy(entity);
    }

    /** Whether the handle names an entity of this world. */
    public boolean isAlive(long entity) {
        return storage.isAlive(entity);
    }

    /**
     * Whether the handle was read from a reference whose target was not loaded, as opposed to destroyed. Such a handle
     * is never alive, and names that target in any reference that it is written to.
     */
    public boolean isWaiting(long handle) {
        return storage.references.isWaitingHandle(handle);
    }

    /** Whether the entity is alive only for its remove hooks. Changes to such an entity go with it. */
    public boolean isBeingDestroyed(long entity) {
        return storage.isAlive(entity) && storage.isDying(entity);
    }

    /** Adds a trait or replaces it. Replacing runs remove hooks and then add hooks; writing through a ref runs none. */
    public void set(long entity, Record trait) {
        table.set(entity, table.storeOf(trait.getClass()), trait);
    }

    /** Adds a trait at its defaults, unless the entity has it. */
    public void add(long entity, Class<? extends Record> trait) {
        storage.traits.addDefault(entity, registry.indexOf(trait));
    }

    /** Removes a trait. False if the entity did not have it. */
    public boolean remove(long entity, Class<? extends Record> trait) {
        return table.remove(entity, table.storeOf(trait));
    }

    /** Whether the entity is alive and has the trait. */
    public boolean has(long entity, Class<? extends Record> trait) {
        return columnsOrNull(entity, trait) != null;
    }

    /** A copy of a trait that the entity has. */
    public <T extends Record> T get(long entity, Class<T> trait) {
        return required(columnsOrNull(entity, trait), entity, trait).get(Page.row(entity));
    }

    /** A copy of a trait, or null if the entity is dead or lacks it. */
    public <T extends Record> @Nullable T find(long entity, Class<T> trait) {
        Columns<T> columns = columnsOrNull(entity, trait);
        return columns == null ? null : columns.get(Page.row(entity));
    }

    /** A copy of a singleton trait. */
    public <T extends Record> T get(Class<T> singleton) {
        return get(singleton(singleton), singleton);
    }

    /** A copy of a singleton trait, or null if no entity has it. */
    public <T extends Record> @Nullable T find(Class<T> singleton) {
        return find(findSingleton(singleton), singleton);
    }

    /** The entity that has a singleton trait, which one must. */
    public long singleton(Class<? extends Record> trait) {
        long entity = findSingleton(trait);
        if (entity == NONE) {
            throw new IllegalStateException("No entity has the singleton trait " + type(trait) + ". Put it in a scene"
                    + " or spawn an entity with it.");
        }
        return entity;
    }

    /** The entity that has a singleton trait, or {@link #NONE}. */
    public long findSingleton(Class<? extends Record> trait) {
        int index = registry.indexOf(trait);
        if (!storage.traits.isSingleton(index)) {
            throw new IllegalArgumentException(type(trait) + " is not declared with @Trait(singleton = true).");
        }
        return storage.traits.singleton(index);
    }

    /** The entity's own switch. */
    public boolean isActive(long entity) {
        return storage.parentLinks.isActive(entity);
    }

    /** Whether queries see the entity: it and its ancestors are switched on, and its scene is awake. */
    public boolean isActiveInHierarchy(long entity) {
        return storage.parentLinks.isActiveInHierarchy(entity);
    }

    /** Sets the entity's own switch. Its descendants follow, and keep theirs. */
    public void setActive(long entity, boolean active) {
        storage.page(entity).forgetKept(Page.row(entity), "EntityAttributes", "isActive", true);
        storage.parentLinks.setActive(entity, active);
    }

    /** The identity under which the entity is saved. One made in code gets a random one. */
    public String guid(long entity) {
        return storage.guids.of(entity).toString();
    }

    /** Gives the entity a guid: any text that is not empty and that no other entity has. */
    public void setGuid(long entity, String guid) {
        if (storage.isMember(entity)) {
            throw new IllegalArgumentException(
                    "A member of a prefab instance has its guid from the root. Set the root's.");
        }
        long holder = findByGuid(guid);
        if (guid.isEmpty() || (holder != NONE && holder != entity)) {
            throw new IllegalArgumentException(
                    guid.isEmpty() ? "A guid cannot be empty." : "Another entity has the guid \"" + guid + "\".");
        }
        storage.guids.assign(entity, Guid.of(guid));
        storage.references.bind();
    }

    /** The entity with this guid, or {@link #NONE}. */
    public long findByGuid(String guid) {
        return storage.guids.find(Guid.of(guid));
    }

    /**
     * The entities whose trait refers to one, active or not, each once. None for a target that is not alive. The first
     * question about a trait indexes it, and later ones cost what their answers do.
     */
    public long[] referrers(long target, Class<? extends Record> trait) {
        if (!type(trait).hasReferences()) {
            throw new IllegalArgumentException(type(trait) + " has no saved @EntityId field, so it refers to nothing.");
        }
        return storage.relations.referrers(target, table.storeOf(trait).index);
    }

    /** A query over entities that have all these traits. */
    public Query query(Class<?>... all) {
        return query(Filter.all(all));
    }

    /** A query with its own memory of changes. */
    public Query query(Filter filter) {
        return new Query(this, filter);
    }

    /**
     * Runs a hook when an entity gains the trait, or arrives in a scene with it. By then all of the scene's entities
     * exist and their references are bound. A hook may change the world. An exception from one is reported, and an
     * {@link Error} is thrown on once the change is complete.
     */
    public Subscription onAdd(Class<? extends Record> trait, LongConsumer hook) {
        return storage.hooks.onAdd(registry.indexOf(trait), (entity, detail) -> hook.accept(entity))::run;
    }

    /** Runs a hook once for each value that leaves, by removal, replacement, destruction, unload or swap. */
    public <T extends Record> Subscription onRemove(Class<T> trait, RemoveHook<? super T> hook) {
        return storage.hooks.onRemove(registry.indexOf(trait), (entity, old) -> hook.removed(entity, trait.cast(old)))
                ::run;
    }

    /** Runs a hook when {@link #isActiveInHierarchy} changes for an entity that has the trait. */
    public Subscription onActivation(Class<? extends Record> trait, ActivationHook hook) {
        return storage.hooks.onActivation(
                registry.indexOf(trait), (entity, active) -> hook.changed(entity, (Boolean) active))::run;
    }

    /** Why the add hook, remove hook or {@link #destroyed} listener that asks is running. */
    public HookCause hookCause() {
        HookCause cause = storage.hooks.runner.cause();
        if (cause == null) {
            throw new IllegalStateException(
                    "Only an add hook, a remove hook or a listener of destroyed() has a cause.");
        }
        return cause;
    }

    /** Tells of each entity that is destroyed or unloaded, while it can still be read. */
    public Signal<Long> destroyed() {
        if (destroyed == null) {
            destroyed = new Signal<>(this);
            storage.hooks.onDestruction(destroyed::isHeard, destroyed::emit);
        }
        return destroyed;
    }

    /** Puts work off until the current system ends, as a physics callback must before it destroys a body. */
    public void defer(Runnable work) {
        synchronized (deferred) {
            deferred.add(work);
        }
    }

    /** Runs the deferred work, and what that defers. A scene manager calls it after every system. */
    public void runDeferred() {
        for (Runnable work = nextDeferred(); work != null; work = nextDeferred()) {
            work.run();
        }
    }

    private @Nullable Runnable nextDeferred() {
        storage.references.stripDue();
        // Locked because the body of a parallel loop may defer.
        synchronized (deferred) {
            return deferred.poll();
        }
    }

    /** A new ring with room for this many exact copies of the world. */
    public Checkpoints checkpoints(int capacity) {
        return new Checkpoints(storage, capacity);
    }

    /**
     * Makes the guids of the entities that code makes follow from a seed, so that two runs agree on them. Call it before the
     * first entity is made or loaded.
     */
    public void seedGuids(long seed) {
        if (size() > 0) {
            throw new IllegalStateException(
                    "Guids can be seeded only while the world is empty, before the first load.");
        }
        storage.guids.mint = GuidMint.seeded(seed);
    }

    /**
     * A hash of what a save would hold of every entity: its guid, scene, parent, activity and saved fields. It does not
     * depend on handles, the JVM or the number of threads.
     */
    public long checksum() {
        return new SavedState(storage).checksum();
    }

    /** The first entity and field in which this world's saved state differs from another's; null if there is none. */
    public @Nullable Difference firstDifference(World other) {
        return new SavedState(storage).firstDifference(new SavedState(other.storage));
    }

    /** For generated code. */
    public Revision revision() {
        return revision;
    }

    /** For generated code: the columns that hold a trait of an entity. The class's identity hash comes as a constant. */
    public <T> Columns<T> columnsOf(long entity, Class<T> trait, int hash) {
        return required(columnsOrNull(entity, trait, hash), entity, trait);
    }

    /** For generated code: the columns to fill and mark, if that is all there is to giving an entity the trait. */
    public @Nullable Columns<?> columnsIfAbsent(long entity, Class<?> trait, int hash) {
        return table.columnsIfAbsent(entity, table.storeOf(trait, hash));
    }

    /** For generated code: as {@link #remove}. */
    public boolean removeIfPresent(long entity, Class<?> trait, int hash) {
        return table.remove(entity, table.storeOf(trait, hash));
    }

    private <T> @Nullable Columns<T> columnsOrNull(long entity, Class<T> trait) {
        return columnsOrNull(entity, trait, System.identityHashCode(trait));
    }

    /** For generated code: as {@link #columnsOf}, or null. */
    @SuppressWarnings("unchecked") // The store was looked up from the class.
    public <T> @Nullable Columns<T> columnsOrNull(long entity, Class<T> trait, int hash) {
        Columns<?> columns = table.storeOf(trait, hash).near(entity);
        return columns != null && columns.has(Page.row(entity), entity) ? (Columns<T>) columns : null;
    }

    private <T> Columns<T> required(@Nullable Columns<T> columns, long entity, Class<T> trait) {
        if (columns == null) {
            throw lacks(entity, trait);
        }
        return columns;
    }

    private IllegalArgumentException lacks(long entity, Class<?> trait) {
        return new IllegalArgumentException("Entity " + guid(entity) + " has no " + type(trait) + ".");
    }

    private TraitType<?> type(Class<?> trait) {
        return registry.types().get(registry.indexOf(trait));
    }

    /** For generated code: starts a loop, which the caller closes. */
    public Loop loop(LoopPlan plan) {
        Loop loop = loops.get(plan);
        if (loop == null) {
            loop = new Loop(this, plan);
            loops.put(plan, loop);
        }
        return loop.begin();
    }

    /** The one object of a class that goes with this world, such as its scene graph, made on first use. */
    public <S> S service(Class<S> type, Function<World, S> factory) {
        Object service = services.get(type);
        if (service == null) {
            service = factory.apply(this);
            services.put(type, service);
        }
        return type.cast(service);
    }
}
