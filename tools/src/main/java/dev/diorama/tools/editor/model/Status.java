package dev.diorama.tools.editor.model;

import dev.diorama.internal.format.Subscene;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.SceneAddress;
import dev.diorama.problem.Problem;
import dev.diorama.scene.Scene;
import dev.diorama.tools.editor.recovery.RecoveryOffer;
import dev.diorama.tools.live.Editing.PlayState;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The editor at one moment.
 *
 * @param revision grows with everything that could change what is shown
 * @param testing whether the editor began the play that is under way, so that Stop will take the game back
 * @param scenes the live tab's, in the order that they load
 * @param undo what undo would take back, if anything
 * @param notices what keeps the editor from agreeing with the files, or its edits from being kept safe
 * @param unsaved the paths of the dirty scenes of every tab
 */
public record Status(
        long revision,
        PlayState mode,
        boolean testing,
        List<Tab> tabs,
        List<SceneState> scenes,
        @Nullable String undo,
        @Nullable String redo,
        List<Problem> notices,
        Set<String> unsaved,
        List<RecoveryOffer> recovery) {

    static Status of(
            long revision, PlayState mode, boolean testing, Tabs tabs, Workspace workspace, Safekeeping safekeeping) {
        Document live = workspace.document;
        OpenFiles files = workspace.files;
        List<Problem> notices = new ArrayList<>(files.notices.values());
        if (safekeeping.failure != null) {
            notices.add(safekeeping.failure);
        }
        return new Status(
                revision,
                mode,
                testing,
                tabs.all.stream()
                        .map(document -> Tab.of(document, document == live, tabs.isDirty(document)))
                        .toList(),
                workspace.scenes.loadedScenes().stream()
                        .map(scene -> SceneState.of(workspace, scene))
                        .toList(),
                live.history.undoLabel(),
                live.history.redoLabel(),
                notices,
                files.scenes().stream()
                        .filter(files::isDirty)
                        .map(scene -> scene.path)
                        .collect(Collectors.toUnmodifiableSet()),
                List.copyOf(safekeeping.offers));
    }

    /**
     * An open document. It is dirty if any of its scenes is.
     *
     * @param prefab the path of the prefab that it is for, or empty
     */
    public record Tab(int id, String path, String name, String prefab, boolean live, boolean untitled, boolean dirty) {
        static Tab of(Document document, boolean live, boolean dirty) {
            OpenScene own = document.own;
            return new Tab(document.id, own.path, SceneAddress.nameOf(own.path), own.prefab, live, own.untitled, dirty);
        }
    }

    /**
     * One scene of the live tab.
     *
     * @param host the path of the scene that lists it as a subscene, or empty
     * @param base the id of its base, or empty
     */
    public record SceneState(
            String path,
            String name,
            Scene.Role role,
            String host,
            String base,
            boolean dirty,
            boolean locked,
            List<Subscene> subscenes) {

        static SceneState of(Workspace workspace, Scene scene) {
            return new SceneState(
                    scene.path(),
                    scene.name(),
                    scene.role(),
                    scene.host() == null ? "" : scene.host().path(),
                    scene.baseScene(),
                    workspace.files.isDirty(workspace.files.scene(scene.path())),
                    workspace.isLocked(scene),
                    Subscene.parse(scene.path(), LoadedScene.of(scene).document.header("subscenes"), problem -> {}));
        }
    }
}
