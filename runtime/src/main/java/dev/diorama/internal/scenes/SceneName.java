package dev.diorama.internal.scenes;

import dev.diorama.internal.read.ProjectContext;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A scene that a game names once and asks after from then on. It stays the scene that the name first meant: its file
 * may move, and another may take its place.
 */
public final class SceneName {
    private final ProjectContext project;
    private final SceneList sceneList;
    private final String address;

    /** Null while the address has meant no file and no loaded scene. */
    private @Nullable String guid;

    /** The last loaded scene with that guid and another name, and whether it is this one rather than a copy. */
    private @Nullable LoadedScene examined;

    private boolean isExaminedThis;

    public SceneName(ProjectContext project, SceneList sceneList, String address) {
        this.project = project;
        this.sceneList = sceneList;
        this.address = address;
        LoadedScene loaded = sceneList.find(address);
        this.guid = loaded != null ? loaded.guid() : guidOfFile();
    }

    private @Nullable String guidOfFile() {
        return SceneAddress.guidOfFile(project.manifest().source(), address);
    }

    /** The scene, if it is loaded. */
    public @Nullable LoadedScene find() {
        LoadedScene named = sceneList.find(address);
        if (guid == null && named != null) {
            guid = named.guid();
        }
        if (guid == null || (named != null && named.guid().equals(guid))) {
            return named;
        }
        LoadedScene scene = sceneList.find(guid);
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
    public String address() {
        return guid != null && (find() != null || sceneList.find(address) != null) ? guid : address;
    }

    public @Nullable String guid() {
        return guid;
    }

    /** Two names can mean one scene only if their addresses or these are equal. */
    public String key() {
        return Objects.requireNonNullElse(guid, address);
    }

    /** Whether both mean one scene, be it by name, by path or by guid. */
    public boolean isSameAs(SceneName other) {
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
