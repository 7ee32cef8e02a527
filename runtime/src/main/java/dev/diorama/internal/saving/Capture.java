package dev.diorama.internal.saving;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.Transient;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.loading.Background;
import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.scenes.SceneList;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.StorageCopy;
import dev.diorama.internal.storage.identity.GuidMint;
import dev.diorama.internal.write.SceneWriter;
import dev.diorama.scene.Scene;
import dev.diorama.trait.TraitRegistry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Everything that a snapshot needs, copied on the game thread so that any thread can encode it. */
public final class Capture {
    static final String FILTER = "filter";
    public static final String ORIGINS = "origins";
    public static final String WAITING = "waiting";
    static final String GUID_PATHS = "guidPaths";
    public static final String GUID_ROUND = "guidRound";

    public final ProjectContext project;
    private final Background background;
    final Storage copy;
    public final ObjectNode header = JsonTrees.object();
    final SceneList sceneList;

    /** The scenes that had entities or were loaded, and those that were loaded. */
    final List<LoadedScene> scenes = new ArrayList<>();

    final List<LoadedScene> loaded;
    final long nextOrder;
    private final List<ObjectNode> abouts = new ArrayList<>();
    final List<SceneDocument> documents = new ArrayList<>();
    final List<SnapshotFile.Part> remembered = new ArrayList<>();
    private final @Nullable BitSet chosen;

    public Capture(
            ProjectContext project,
            SceneList sceneList,
            Background background,
            ObjectNode clock,
            @Nullable Selection filter) {
        this.project = project;
        this.background = background;
        this.sceneList = sceneList;
        this.loaded = sceneList.loaded();
        this.nextOrder = sceneList.storage.spawner.nextOrder;
        for (LoadedScene scene : sceneList.all()) {
            if (scene.state != Scene.State.UNLOADED || sceneList.storage.holdings.hasAny(scene.owner())) {
                abouts.add(SnapshotParts.describe(scene, sceneList.loaded()));
                scenes.add(scene);
                documents.add(scene.document.copy());
            }
        }
        if (filter == null) {
            chosen = null;
            header.set("clock", clock);
            header.set(ORIGINS, sceneList.origins.toJson());
            remembered.addAll(sceneList.remembered.all());
        } else {
            BitSet slots = new BitSet();
            sceneList.storage.forEach(
                    entity -> slots.set((int) entity, filter.entities().test(entity)));
            chosen = slots;
            ObjectNode scope = header.putObject(FILTER);
            TraitRegistry registry = project.traits();
            filter.only().forEach(trait -> scope.withArrayProperty("only").add(nameOf(registry, trait)));
            filter.except().forEach(trait -> scope.withArrayProperty("except").add(nameOf(registry, trait)));
        }
        GuidMint mint = sceneList.storage.guids.mint;
        if (mint.isSeeded() || mint.round() > 0) {
            header.set(GUID_ROUND, JsonTrees.number(mint.round()));
        }
        // Which entities are transient depends on ancestors that may not be chosen.
        int marker = project.traits().indexOf(Transient.class);
        copy = StorageCopy.of(sceneList.storage, (page, trait) -> trait == marker || hasChosen(page));
    }

    public boolean isFiltered() {
        return chosen != null;
    }

    private boolean hasChosen(Page page) {
        return chosen == null
                || !chosen.get(page.slot(0), page.slot(0) + Page.ROWS).isEmpty();
    }

    private static String nameOf(TraitRegistry registry, Class<?> trait) {
        return registry.types().get(registry.indexOf(trait)).name();
    }

    /** The traits, by current name, that a snapshot with this header speaks for. */
    static Predicate<String> scopeOf(ObjectNode header, TraitRegistry registry) {
        Set<String> only = names(header.path(FILTER).path("only"), registry);
        Set<String> except = names(header.path(FILTER).path("except"), registry);
        if (header.has(FILTER)) {
            except.add("PrefabInstance");
        }
        return name -> (only.isEmpty() || only.contains(name)) && !except.contains(name);
    }

    private static Set<String> names(JsonNode list, TraitRegistry registry) {
        Set<String> names = new HashSet<>();
        for (JsonNode name : list) {
            int index = registry.indexOf(name.asText());
            names.add(index < 0 ? name.asText() : registry.types().get(index).name());
        }
        return names;
    }

    public SnapshotFile encode() {
        SceneWriter writer = new SceneWriter(copy, project.migrations(), background.backgroundPool);
        List<SnapshotFile.Part> parts = new ArrayList<>();
        BitSet slots = chosen;
        for (int at = 0; at < documents.size(); at++) {
            SnapshotFile.Part scene = slots == null
                    ? writer.capture(documents.get(at))
                    : writer.capture(
                            documents.get(at), entity -> slots.get((int) entity), scopeOf(header, copy.registry));
            if (slots != null
                    && Arrays.stream(copy.holdings.entitiesOf(documents.get(at).owner))
                            .noneMatch(entity -> slots.get((int) entity))) {
                abouts.get(at).put(SnapshotParts.NONE_CHOSEN, true);
            }
            parts.add(SnapshotParts.join(abouts.get(at), scene));
        }
        if (slots == null) {
            writer.awaitedGuids().forEach(header.putArray(WAITING)::add);
            header.set(GUID_PATHS, project.guidPaths().toJson());
        }
        parts.addAll(remembered);
        return new SnapshotFile("snapshot", header, parts);
    }
}
