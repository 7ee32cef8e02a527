package dev.diorama.scene;

import dev.diorama.asset.AssetOwner;
import dev.diorama.internal.Facade;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.loading.SceneAddress;
import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.storage.Owner;
import dev.diorama.internal.storage.Storage;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One loaded scene. It stays the same object for as long as swaps keep it, whatever role it has. */
public final class Scene extends Facade<SceneDocument> {
    /** Why a scene is in the world. */
    public enum Role {
        /** The level, which owns the entities that code makes. */
        PRIMARY,
        /** Named, directly or not, by the primary's {@code baseScene}. It lives on through swaps that share it. */
        BASE,
        /** Listed in another scene's {@code subscenes}, and comes and goes with it. */
        SUBSCENE,
        /** Loaded on top of the others, and the only kind that can be unloaded alone. */
        ADDITIVE
    }

    /** What a scene is doing. */
    public enum State {
        /** Not in the world. */
        UNLOADED,
        /** In the world and running. */
        ACTIVE,
        /** Its own systems do not run. Its entities stay active, so they are still drawn. */
        PAUSED,
        /** Its systems do not run and its entities are inactive. */
        SLEEPING
    }

    final SceneDocument document;
    AssetOwner assets;
    Role role = Role.PRIMARY;
    State state = State.UNLOADED;

    @Nullable
    Scene host;

    boolean locked;
    boolean persistent;
    boolean remembered;
    boolean restored;

    /** The path under which the memory that it was read from is kept. */
    String memoryPath;

    /** Whether it is not loaded, and a snapshot has put more of it into the world than what is carried. */
    boolean onItsOwn;

    private final SceneContext context;
    private final String path;
    private final String name;

    Scene(SceneContext context, String path, SceneDocument document) {
        super(document);
        this.context = context;
        this.path = path;
        this.memoryPath = path;
        this.name = SceneAddress.nameOf(path);
        this.document = document;
        this.assets = context.assets.newOwner();
    }

    Owner owner() {
        return document.owner;
    }

    /** Whether it is kept in memory when it unloads, by its own wish or its host's. */
    boolean willBeRemembered() {
        return remembered || SceneList.topOf(this).remembered;
    }

    boolean isCalled(String address) {
        return address.equals(name) || address.equals(path) || address.equals(guid());
    }

    /** The scene's id. */
    public String guid() {
        return owner().guid;
    }

    /** The path under {@code scenes/} without its extension, such as {@code levels/boss}. */
    public String name() {
        return name;
    }

    /** The file's path in the project. */
    public String path() {
        return path;
    }

    /** Why the scene is in the world. */
    public Role role() {
        return role;
    }

    /** What the scene is doing. */
    public State state() {
        return state;
    }

    /** The guid that the file names as its base; empty if none. */
    public String baseScene() {
        return JsonTrees.string(document.header("baseScene"));
    }

    /** The file's {@code createdAt}; empty if it has none. */
    public String createdAt() {
        return JsonTrees.string(document.header("createdAt"));
    }

    /** The format version that the file had. Below the current one, it was migrated and is worth saving again. */
    public int fileVersion() {
        return document.fromVersion();
    }

    /** Whether it came from a snapshot, a save or remembered changes, and so holds what was spawned in it before. */
    public boolean wasRestored() {
        return restored;
    }

    /** For a subscene, the scene that lists it. */
    public @Nullable Scene host() {
        return host;
    }

    /** Whether it, or a subscene above it, is locked. Editors refuse to change it; the game may. */
    public boolean isLocked() {
        return locked;
    }

    /** Whether this additive scene lives on through swaps. */
    public boolean isPersistent() {
        return persistent;
    }

    /** Lets this additive scene live on through swaps. */
    public void setPersistent(boolean keep) {
        persistent = keep;
    }

    /** Whether its state is kept in memory when it unloads, to be loaded instead of its file. */
    public boolean remembersChanges() {
        return remembered;
    }

    /** Keeps its state in memory when it unloads, so that a collected coin stays collected. */
    public void setRemembersChanges(boolean remember) {
        remembered = remember;
    }

    /** Stops the scene's own systems. */
    public void pause() {
        change(State.ACTIVE, State.PAUSED);
    }

    /** Ends a pause. */
    public void resume() {
        change(State.PAUSED, State.ACTIVE);
    }

    /** Stops the scene's systems and makes its entities inactive, which runs activation hooks. */
    public void sleep() {
        change(state, State.SLEEPING);
    }

    /** Ends a sleep. Each entity is as active as it was before. */
    public void wake() {
        change(State.SLEEPING, State.ACTIVE);
    }

    private void change(State from, State to) {
        requireLoaded();
        if (state != from || from == to) {
            return;
        }
        boolean sleepChanges = from == State.SLEEPING || to == State.SLEEPING;
        if (sleepChanges) {
            context.storage.beginStructuralChange();
        }
        state = to;
        context.asOneChange(() -> {
            if (sleepChanges) {
                context.storage.parentLinks.setAsleep(owner(), to == State.SLEEPING);
            }
            for (Scene other : context.sceneList.loaded()) {
                if (other.host == this) {
                    other.change(to == State.SLEEPING ? other.state : from, to);
                }
            }
        });
    }

    /** The scene's entities that have no parent, in file order. */
    public long[] roots() {
        Storage storage = context.storage;
        return Arrays.stream(storage.holdings.entitiesOf(owner()))
                .filter(entity -> storage.parentLinks.parentOf(entity) == 0)
                .boxed()
                .sorted(Comparator.<Long>comparingLong(storage::order).thenComparing(context.world::guid))
                .mapToLong(Long::longValue)
                .toArray();
    }

    /** Makes an entity that belongs to this scene, and initialises it before any add hook runs. */
    public long spawn(LongConsumer initialiser) {
        requireLoaded();
        return context.world.spawn(entity -> {
            context.storage.holdings.move(entity, owner());
            context.storage.parentLinks.refreshActivity(entity);
            initialiser.accept(entity);
        });
    }

    void requireLoaded() {
        if (state == State.UNLOADED) {
            throw new IllegalStateException("The scene " + name + " is not loaded any more.");
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
