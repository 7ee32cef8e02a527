package dev.diorama.internal.scenes;

import dev.diorama.asset.AssetOwner;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.scene.Scene;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A {@link Scene} as the loader sees it. It also stands for what is left of one that has unloaded. */
public final class LoadedScene implements Scene {
    public final SceneDocument document;
    public AssetOwner assets;
    public Role role = Role.PRIMARY;
    public State state = State.UNLOADED;

    public @Nullable LoadedScene host;

    /** Whether it has ever been another's host. */
    public boolean hasHosted;

    public boolean locked;
    public boolean persistent;
    public boolean remembered;
    public boolean restored;

    /** Whether it came from bytes that the game gave, instead of its file. */
    public boolean preloaded;

    /** The path under which the memory that it was read from is kept. */
    public String memoryPath;

    /** Whether it is not loaded, and a snapshot has put more of it into the world than what is carried. */
    public boolean onItsOwn;

    private final SceneList sceneList;
    private final String path;
    private final String name;

    public LoadedScene(SceneList sceneList, String path, SceneDocument document) {
        this.sceneList = sceneList;
        this.path = path;
        this.memoryPath = path;
        this.name = SceneAddress.nameOf(path);
        this.document = document;
        this.assets = sceneList.assets.newOwner();
    }

    public static LoadedScene of(Scene scene) {
        return (LoadedScene) scene;
    }

    public Owner owner() {
        return document.owner;
    }

    /** Whether it is kept in memory when it unloads, by its own wish or its host's. */
    public boolean willBeRemembered() {
        return remembered || SceneList.topOf(this).remembered;
    }

    public boolean isCalled(String address) {
        return address.equals(name) || address.equals(path) || address.equals(guid());
    }

    @Override
    public String guid() {
        return owner().guid;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String path() {
        return path;
    }

    @Override
    public Role role() {
        return role;
    }

    @Override
    public State state() {
        return state;
    }

    @Override
    public String baseScene() {
        return JsonTrees.string(document.header("baseScene"));
    }

    @Override
    public String createdAt() {
        return JsonTrees.string(document.header("createdAt"));
    }

    @Override
    public int fileVersion() {
        return document.fromVersion();
    }

    @Override
    public boolean wasRestored() {
        return restored;
    }

    @Override
    public @Nullable LoadedScene host() {
        return host;
    }

    @Override
    public boolean isLocked() {
        return locked;
    }

    @Override
    public boolean isPersistent() {
        return persistent;
    }

    @Override
    public void setPersistent(boolean keep) {
        persistent = keep;
    }

    @Override
    public boolean remembersChanges() {
        return remembered;
    }

    @Override
    public void setRemembersChanges(boolean remember) {
        remembered = remember;
    }

    @Override
    public void pause() {
        change(State.ACTIVE, State.PAUSED);
    }

    @Override
    public void resume() {
        change(State.PAUSED, State.ACTIVE);
    }

    @Override
    public void sleep() {
        change(state, State.SLEEPING);
    }

    @Override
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
            sceneList.storage.beginStructuralChange();
        }
        state = to;
        sceneList.runner.asOneChange(() -> {
            if (sleepChanges) {
                sceneList.storage.parentLinks.setAsleep(owner(), to == State.SLEEPING);
            }
            for (LoadedScene other : sceneList.subscenesOf(this)) {
                other.change(to == State.SLEEPING ? other.state : from, to);
            }
        });
    }

    @Override
    public long[] roots() {
        Storage storage = sceneList.storage;
        return Arrays.stream(storage.holdings.entitiesOf(owner()))
                .filter(entity -> storage.parentLinks.parentOf(entity) == 0)
                .boxed()
                .sorted(Comparator.<Long>comparingLong(storage::order).thenComparing(sceneList.world::guid))
                .mapToLong(Long::longValue)
                .toArray();
    }

    @Override
    public long spawn(LongConsumer initialiser) {
        requireLoaded();
        return sceneList.world.spawn(entity -> {
            sceneList.storage.holdings.move(entity, owner());
            sceneList.storage.parentLinks.refreshActivity(entity);
            initialiser.accept(entity);
        });
    }

    public void requireLoaded() {
        if (state == State.UNLOADED) {
            throw new IllegalStateException("The scene " + name + " is not loaded any more.");
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
