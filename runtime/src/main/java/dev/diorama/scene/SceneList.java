package dev.diorama.scene;

import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.storage.Owner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which scenes the world holds, whole or in part, and what is remembered of others. */
final class SceneList {
    /** Scenes that are not loaded and still own entities: carried ones, or those made before any load. */
    final List<Scene> departed = new ArrayList<>();

    final Memories remembered = new Memories();
    final Origins origins = new Origins();

    private final SceneContext context;
    private final Map<String, Scene> byAddress = new HashMap<>();
    private List<Scene> loaded = List.of();

    SceneList(SceneContext context) {
        this.context = context;
        departed.add(nameless(context.storage.primary()));
    }

    /** Stands in for the primary scene while there is none. */
    Scene nameless(Owner owner) {
        return new Scene(context, "", new SceneDocument(owner));
    }

    /** Bases root-most first, then the primary, then additive scenes, with each subscene after its host. */
    List<Scene> loaded() {
        return loaded;
    }

    void setLoaded(List<Scene> scenes) {
        loaded = List.copyOf(scenes);
        byAddress.clear();
        for (Scene scene : loaded) {
            byAddress.put(scene.name(), scene);
            byAddress.put(scene.path(), scene);
            byAddress.put(scene.guid(), scene);
        }
    }

    @Nullable
    Scene find(String address) {
        return byAddress.get(address);
    }

    @Nullable
    Scene primary() {
        Scene scene = of(context.storage.primary());
        return scene.state == Scene.State.UNLOADED ? null : scene;
    }

    /** The scene behind an owner, if that is not loaded and so holds only what was carried out of it. */
    @Nullable
    Scene away(Owner owner) {
        for (int at = 0; owner != context.storage.primary() && at < departed.size(); at++) {
            if (departed.get(at).owner() == owner) {
                return departed.get(at);
            }
        }
        return null;
    }

    /** Whether an entity is in the loaded scene whose file brought it, and so is no other scene's gone astray. */
    boolean isAuthoredWhereItIs(long entity) {
        return away(context.storage.owner(entity)) == null && context.storage.isFromFile(entity);
    }

    /** Every scene that owns entities. */
    List<Scene> all() {
        List<Scene> all = new ArrayList<>(departed);
        all.addAll(loaded);
        return all;
    }

    Scene of(Owner owner) {
        for (int at = 0; at < loaded.size() + departed.size(); at++) {
            Scene scene = at < loaded.size() ? loaded.get(at) : departed.get(at - loaded.size());
            if (scene.owner() == owner) {
                return scene;
            }
        }
        throw new IllegalStateException("The scene " + owner.guid + " is in the middle of being swapped in or out.");
    }

    /** The scene at the top of a chain of subscenes. */
    static Scene topOf(Scene scene) {
        Scene top = scene;
        while (top.host != null) {
            top = top.host;
        }
        return top;
    }
}
