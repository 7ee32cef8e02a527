package dev.diorama.internal.loading;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.asset.AssetEntry;
import dev.diorama.asset.AssetManifest;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.format.SubsceneGraph;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.read.SceneReader;
import dev.diorama.internal.read.StagedScene;
import dev.diorama.internal.saving.SnapshotParts;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.Memories;
import dev.diorama.internal.scenes.Origins;
import dev.diorama.internal.scenes.SceneAddress;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.snapshot.SceneFileWatch;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.internal.updates.LevelUpdate;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.Scene;
import java.io.ByteArrayInputStream;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Works out, on a worker, which scenes a load needs, and reads those that the world cannot keep. It sees the scene list as
 * it was when the load began.
 */
public final class ChainStager {
    private final Stagings stagings;
    private final Origins origins;
    private final AssetManifest manifest;
    private final LoadSettings options;
    private final List<LoadedScene> residents;
    private final String address;

    /** The loaded scene that the address names. */
    private final @Nullable LoadedScene named;

    private final Memories remembered;
    private final Set<String> plannedGuids = new HashSet<>();
    /** Whether a scene is being loaded over itself. */
    private boolean restarts;

    ChainStager(ProjectContext project, SceneList sceneList, Stagings stagings, String address, LoadSettings options) {
        this.address = address;
        this.named = sceneList.find(address);
        this.manifest = project.manifest();
        this.stagings = stagings;
        this.origins = sceneList.origins.frozen();
        this.options = options;
        this.residents = sceneList.loaded();
        this.remembered = options.forgetsChanges ? new Memories() : sceneList.remembered.copy();
    }

    /** For the scenes of a save, which stand in for those of the world. */
    public ChainStager(
            ProjectContext project, Stagings stagings, List<LoadedScene> saved, Memories remembered, Origins origins) {
        this.address = "";
        this.named = null;
        this.manifest = project.manifest();
        this.stagings = stagings;
        this.origins = origins;
        this.options = new LoadSettings().with(settings -> {
            settings.keepsLoaded = true;
            settings.forgetsChanges = true;
        });
        this.residents = saved;
        this.remembered = remembered;
    }

    /** Plans a save's primary and additive scenes anew, with the bases and subscenes that they now name. */
    public void stageAgain(Staging staging, Collection<Staging.PlannedScene> saved) {
        for (Staging.PlannedScene planned : saved) {
            if (planned.role() == Scene.Role.PRIMARY) {
                plannedGuids.add(planned.scene().guid());
                planChain(staging, planned.scene());
            } else if (planned.role() == Scene.Role.ADDITIVE
                    && plannedGuids.add(planned.scene().guid())) {
                planWithSubscenes(staging, planned.scene(), Scene.Role.ADDITIVE);
            }
        }
    }

    void stagePrimary(Staging staging) {
        planChain(staging, readSubject(staging, address, named, true));
    }

    private void planChain(Staging staging, LoadedScene primary) {
        Deque<LoadedScene> chain = new ArrayDeque<>(List.of(primary));
        for (LoadedScene base = baseOf(staging, primary, 1); base != null; base = baseOf(staging, base, chain.size())) {
            chain.addFirst(base);
        }
        chain.forEach(
                scene -> planWithSubscenes(staging, scene, scene == primary ? Scene.Role.PRIMARY : Scene.Role.BASE));
    }

    void stageAdditive(Staging staging) {
        String guid = options.sceneGuid;
        String moved = guid == null ? null : SceneAddress.movedTo(manifest, guid, SceneAddress.pathOf(address));
        LoadedScene scene = moved == null
                ? readSubject(staging, address, named, false)
                : readSubject(staging, moved, resident(each -> each.isCalled(moved)), false);
        scene.persistent = options.persistent;
        if (hasSubscenes(scene)) {
            residents.stream()
                    .filter(each -> SceneList.topOf(each).role != Scene.Role.ADDITIVE
                            || !SceneList.topOf(each).isCalled(address))
                    .forEach(each -> plannedGuids.add(each.guid()));
        }
        planWithSubscenes(staging, scene, Scene.Role.ADDITIVE);
    }

    private LoadedScene readSubject(
            Staging staging, String address, @Nullable LoadedScene resident, boolean asPrimary) {
        byte[] content = options.content;
        restarts = resident != null && (resident.role == Scene.Role.PRIMARY || !asPrimary);
        String plainPath = resident == null ? SceneAddress.pathOf(address) : resident.path();
        LoadedScene scene;
        if (content != null) {
            scene = readBytes(staging, plainPath, content);
        } else if (resident != null
                && !options.replacesResident
                && (options.keepsLoaded || keepsItsChanges(resident))
                && isKeepable(resident)) {
            scene = resident;
        } else {
            scene = read(staging, find(address));
        }
        if (scene != resident) {
            scene.remembered |= options.remembered;
        }
        staging.subject = scene;
        plannedGuids.add(scene.guid());
        return scene;
    }

    /** A remembered scene needs no file. */
    private String find(String address) {
        try {
            return SceneAddress.findScene(manifest, address);
        } catch (ProblemException missing) {
            String path = SceneAddress.pathOf(address);
            return remembered.all().stream()
                    .filter(memory -> memory.text("guid").equals(address)
                            || memory.text("path").equals(path))
                    .map(memory -> memory.text("path"))
                    .findFirst()
                    .orElseThrow(() -> missing);
        }
    }

    private @Nullable LoadedScene resident(Predicate<LoadedScene> test) {
        return residents.stream().filter(test).findFirst().orElse(null);
    }

    private static LoadedScene readBytes(Staging staging, String path, byte[] content) {
        LoadedScene scene = staging.read(new SceneReader.Source(path, () -> new ByteArrayInputStream(content)));
        scene.preloaded = true;
        return scene;
    }

    private LoadedScene read(Staging staging, String path) {
        AssetSource files = staging.project.documents();
        SnapshotFile.Part memory = remembered.find(files, path);
        LoadedScene scene;
        if (memory == null) {
            SceneFileWatch file = new SceneFileWatch(files, path);
            scene = staging.read(file.source());
            scene.document.baseline = file.baseline(Objects.requireNonNull(staging.staged(scene)), Set.of());
        } else {
            scene = SnapshotParts.resume(
                    staging,
                    new LevelUpdate.Request(
                            memory, path, path + " (remembered)", origins.takenFrom(memory.text("guid")), true));
            scene.remembered = true;
            scene.memoryPath = memory.text("path");
        }
        if (!options.forgetsChanges) {
            staging.memoriesUsed.put(scene.guid(), remembered.of(scene.guid()));
        }
        StagedScene staged = staging.staged(scene);
        if (options.strictPrefabs && staged != null && memory == null) {
            staged.requireUnchangedPrefabs();
        }
        if (staged != null && memory == null) {
            // Now, since the memory that holds one may be part of this same load.
            staged.setAside(staged.storage(), remembered.holdTakenFrom(stagings, scene.guid(), origins));
        }
        return scene;
    }

    private @Nullable LoadedScene baseOf(Staging staging, LoadedScene scene, int chainLength) {
        String guid = scene.baseScene();
        if (guid.isEmpty()) {
            return null;
        }
        Place place = JsonTrees.placeOf(scene.path(), scene.document.header("baseScene"));
        if (!plannedGuids.add(guid)) {
            staging.findings.warn(
                    "base-cycle", place, "The base " + guid + " is already in this chain, which ends here.");
            return null;
        }
        if (chainLength == SceneFormat.MAX_BASE_CHAIN) {
            staging.findings.warn(
                    "base-depth",
                    place,
                    "A chain holds at most " + SceneFormat.MAX_BASE_CHAIN + " scenes, so it ends here.");
            return null;
        }
        LoadedScene resident = resident(each -> each.guid().equals(guid));
        if (resident != null && isKeepable(resident)) {
            return resident;
        }
        AssetEntry file = manifest.find(guid);
        if (file == null || !file.type().equals("scene")) {
            AssetEntry byPath = manifest.index().at(guid);
            staging.findings.warn(
                    "dangling-base",
                    place,
                    "No scene of the project has the id \"" + guid + "\", so the chain ends here."
                            + (byPath == null ? "" : " That file's id is \"" + byPath.guid() + "\"."));
            return null;
        }
        return read(staging, file.path());
    }

    /** A scene that remembers would come back as it is now, so it may as well stay. Only a restart forgets. */
    private boolean keepsItsChanges(LoadedScene resident) {
        return !restarts && resident.willBeRemembered();
    }

    private boolean isKeepable(LoadedScene resident) {
        return !options.reloadsEveryBase && options.reloadedBases.stream().noneMatch(resident::isCalled);
    }

    private void planWithSubscenes(Staging staging, LoadedScene scene, Scene.Role role) {
        staging.plan.add(plan(scene, role, null, false));
        if (!hasSubscenes(scene)) {
            return;
        }
        boolean kept = options.keepsLoaded || staging.staged(scene) == null;
        Map<String, LoadedScene> byPath = new HashMap<>(Map.of(scene.path(), scene));
        SubsceneGraph.Reader reader = path -> {
            LoadedScene resident = resident(each -> each.path().equals(path));
            LoadedScene subscene = resident != null && (kept || keepsItsChanges(resident)) && isKeepable(resident)
                    ? resident
                    : read(staging, path);
            byPath.put(path, subscene);
            return headerOf(subscene);
        };
        for (SubsceneGraph.Member member :
                SubsceneGraph.walk(scene.path(), headerOf(scene), false, reader, staging.findings)) {
            String path = member.subscene().path();
            LoadedScene subscene = byPath.get(path);
            LoadedScene host = byPath.get(member.ownerPath());
            if (subscene != null && host != null && plannedGuids.add(member.sceneId())) {
                staging.plan.add(plan(subscene, Scene.Role.SUBSCENE, host, member.locked()));
            } else {
                byPath.remove(path);
                staging.findings.warn(
                        "duplicate-scene-id",
                        member.subscene().place(),
                        path + " is already loaded as part of another scene, so it is not loaded again here.");
            }
        }
    }

    private static boolean hasSubscenes(LoadedScene scene) {
        return !scene.document.header("subscenes").isMissingNode();
    }

    private static Staging.PlannedScene plan(
            LoadedScene scene, Scene.Role role, @Nullable LoadedScene host, boolean locked) {
        return new Staging.PlannedScene(scene, role, host, locked, Scene.State.ACTIVE);
    }

    private static SubsceneGraph.Header headerOf(LoadedScene scene) {
        JsonNode subscenes = scene.document.header("subscenes");
        return new SubsceneGraph.Header(scene.guid(), subscenes.isMissingNode() ? null : subscenes);
    }
}
