package dev.diorama.scene;

import dev.diorama.internal.loading.SceneAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A scene that a game names once and asks after from then on. It stays the scene that the name first meant: its file
 * may move, and another may take its place.
 */
final class SceneName {
    private final SceneContext context;
    private final String address;

    /** Null while the address has meant no file and no loaded scene. */
    private @Nullable String guid;

    /** The last loaded scene with that guid and another name, and whether it is this one rather than a copy. */
    private @Nullable Scene examined;

    private boolean isExaminedThis;

    SceneName(SceneContext context, String address) {
        this.context = context;
        this.address = address;
        Scene loaded = context.sceneList.find(address);
        this.guid = loaded != null ? loaded.guid() : guidOfFile();
    }

    private @Nullable String guidOfFile() {
        return SceneAddress.guidOfFile(context.project.manifest().source(), address);
    }

    /** The scene, if it is loaded. */
    @Nullable
    Scene find() {
        Scene named = context.sceneList.find(address);
        if (guid == null && named != null) {
            guid = named.guid();
        }
        if (guid == null || (named != null && named.guid().equals(guid))) {
            return named;
        }
        Scene scene = context.sceneList.find(guid);
        if (scene != null && scene != examined) {
            examined = scene;
            isExaminedThis = hasMoved();
        }
        return isExaminedThis ? scene : null;
    }

    private boolean hasMoved() {
        return guid != null && !guid.equals(guidOfFile());
    }

    /** What to ask a load or an unload for. A load must also be given the {@link #guid}, in case the file has moved. */
    String address() {
        return guid != null && (find() != null || context.sceneList.find(address) != null) ? guid : address;
    }

    @Nullable
    String guid() {
        return guid;
    }

    /** Whether both mean one scene, be it by name, by path or by guid. */
    boolean isSameAs(SceneName other) {
        return address.equals(other.address)
                || (Objects.requireNonNullElse(guid, address)
                                .equals(Objects.requireNonNullElse(other.guid, other.address))
                        && (guid == null
                                || other.guid == null
                                || hasMoved()
                                || other.hasMoved()
                                || SceneAddress.nameOf(address).equals(SceneAddress.nameOf(other.address))));
    }
}
