package dev.diorama.internal.scenes;

import dev.diorama.asset.Assets;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.internal.Facades;
import dev.diorama.internal.format.Resources;
import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.internal.storage.events.HookRunner;
import dev.diorama.scene.Scene;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The live world, the scenes that it holds whole or in part, and what is remembered of others. */
public final class SceneList {
    public final World world;
    public final Storage storage;
    public final SceneGraph graph;
    public final HookRunner runner;

    /** The cache in which each scene holds a share. */
    public final Assets assets;

    /** Scenes that are not loaded and still own entities: carried ones, or those made before any load. */
    public final List<LoadedScene> departed = new ArrayList<>();

    public final Memories remembered = new Memories();
    public final Origins origins = new Origins();

    /** Whether each primary scene starts out remembering its changes. */
    public boolean remembersLevels;

    private final Map<String, LoadedScene> byAddress = new HashMap<>();
    private final Map<Owner, LoadedScene> byOwner = new HashMap<>();

    private List<LoadedScene> loaded = List.of();

    /** Whether one scene hides another's name or guid, which must come back when it goes. */
    private boolean anyAddressIsShared;

    public SceneList(World world, Assets assets) {
        this.world = world;
        this.storage = Facades.inside(world);
        this.graph = SceneGraph.of(world);
        this.runner = storage.hooks.runner;
        this.assets = assets;
        departed.add(nameless(storage.primary()));
    }

    /** Stands in for the primary scene while there is none. */
    public LoadedScene nameless(Owner owner) {
        return new LoadedScene(this, "", new SceneDocument(owner));
    }

    /** Bases root-most first, then the primary, then additive scenes, with each subscene after its host. */
    public List<LoadedScene> loaded() {
        return loaded;
    }

    public void setLoaded(List<LoadedScene> scenes) {
        List<LoadedScene> before = loaded;
        loaded = List.copyOf(scenes);
        // Only the stretch that differs is indexed again, so that one cell among many comes and goes cheaply.
        int start = 0;
        int tail = 0;
        int shorter = anyAddressIsShared ? 0 : Math.min(before.size(), loaded.size());
        anyAddressIsShared = false;
        while (start < shorter && before.get(start) == loaded.get(start)) {
            start++;
        }
        while (start + tail < shorter && before.get(before.size() - 1 - tail) == loaded.get(loaded.size() - 1 - tail)) {
            tail++;
        }
        for (LoadedScene scene : before.subList(start, before.size() - tail)) {
            byOwner.remove(scene.owner());
            byAddress.remove(scene.name(), scene);
            byAddress.remove(scene.path(), scene);
            byAddress.remove(scene.guid(), scene);
        }
        for (LoadedScene scene : loaded.subList(start, loaded.size() - tail)) {
            byOwner.put(scene.owner(), scene);
            index(scene.name(), scene);
            index(scene.path(), scene);
            index(scene.guid(), scene);
        }
    }

    private void index(String address, LoadedScene scene) {
        LoadedScene other = byAddress.put(address, scene);
        anyAddressIsShared |= other != null && other != scene;
    }

    public @Nullable LoadedScene find(String address) {
        return byAddress.get(address);
    }

    public @Nullable LoadedScene primary() {
        LoadedScene scene = of(storage.primary());
        return scene.state == Scene.State.UNLOADED ? null : scene;
    }

    /** The scene behind an owner, if that is not loaded and so holds only what was carried out of it. */
    public @Nullable LoadedScene away(Owner owner) {
        for (int at = 0; owner != storage.primary() && at < departed.size(); at++) {
            if (departed.get(at).owner() == owner) {
                return departed.get(at);
            }
        }
        return null;
    }

    /** Whether an entity is in the loaded scene whose file brought it, and so is no other scene's gone astray. */
    public boolean isAuthoredWhereItIs(long entity) {
        return away(storage.owner(entity)) == null && storage.isFromFile(entity);
    }

    /** Whether a scene that names an asset has it loaded. */
    public boolean preloads(Resources.Resource asset) {
        return Resources.isPreloaded(asset.type()) && assets.loads(asset.type());
    }

    /** Every scene that owns entities. */
    public List<LoadedScene> all() {
        List<LoadedScene> all = new ArrayList<>(departed);
        all.addAll(loaded);
        return all;
    }

    public LoadedScene of(Owner owner) {
        LoadedScene scene = byOwner.get(owner);
        for (int at = 0; scene == null && at < departed.size(); at++) {
            scene = departed.get(at).owner() == owner ? departed.get(at) : null;
        }
        if (scene != null) {
            return scene;
        }
        throw new IllegalStateException("The scene " + owner.guid + " is in the middle of being swapped in or out.");
    }

    List<LoadedScene> subscenesOf(LoadedScene host) {
        List<LoadedScene> found = new ArrayList<>(host.hasHosted ? loaded : List.of());
        found.removeIf(scene -> scene.host != host);
        return found;
    }

    /** A loaded scene that has no host, and all that it hosts at any depth. */
    public List<LoadedScene> withSubscenes(LoadedScene top) {
        List<LoadedScene> found = new ArrayList<>(top.hasHosted ? loaded : List.of(top));
        found.removeIf(scene -> topOf(scene) != top);
        return found;
    }

    /** The scene at the top of a chain of subscenes. */
    public static LoadedScene topOf(LoadedScene scene) {
        LoadedScene top = scene;
        while (top.host != null) {
            top = top.host;
        }
        return top;
    }
}
