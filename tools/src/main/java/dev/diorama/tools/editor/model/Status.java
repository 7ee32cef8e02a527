package dev.diorama.tools.editor.model;

import dev.diorama.internal.format.Subscene;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.problem.Problem;
import dev.diorama.scene.Scene;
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
 * @param notices what keeps the live tab from agreeing with its files, or its edits from being kept safe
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
            long revision, PlayState mode, boolean testing, Tabs tabs, Document live, Safekeeping safekeeping) {
        List<Problem> notices = new ArrayList<>(live.staleFiles.values());
        if (safekeeping.failure != null) {
            notices.add(safekeeping.failure);
        }
        return new Status(
                revision,
                mode,
                testing,
                tabs.all.stream()
                        .map(document -> Tab.of(document, document == live))
                        .toList(),
                live.scenes.loadedScenes().stream()
                        .map(scene -> SceneState.of(live, scene))
                        .toList(),
                live.history.undoLabel(),
                live.history.redoLabel(),
                notices,
                tabs.all.stream()
                        .flatMap(document -> document.dirtyPaths().stream())
                        .collect(Collectors.toUnmodifiableSet()),
                List.copyOf(safekeeping.offers));
    }

    /** An open document. It is dirty if any of its scenes is. */
    public record Tab(int id, String path, String name, boolean live, boolean untitled, boolean dirty) {
        static Tab of(Document document, boolean live) {
            return new Tab(
                    document.id,
                    document.path,
                    document.primary().name(),
                    live,
                    document.untitled,
                    !document.dirtyPaths().isEmpty());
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

        static SceneState of(Document document, Scene scene) {
            return new SceneState(
                    scene.path(),
                    scene.name(),
                    scene.role(),
                    scene.host() == null ? "" : scene.host().path(),
                    scene.baseScene(),
                    document.isDirty(scene.path()),
                    document.isLocked(scene),
                    Subscene.parse(scene.path(), LoadedScene.of(scene).document.header("subscenes"), problem -> {}));
        }
    }
}
