package dev.diorama.scene;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.snapshot.SnapshotFile;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.StorageCopy;
import dev.diorama.internal.write.SceneWriter;
import dev.diorama.trait.TraitRegistry;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Everything that a snapshot needs, copied on the game thread so that any thread can encode it. */
final class Capture {
    static final String FILTER = "filter";
    static final String ORIGINS = "origins";
    static final String WAITING = "waiting";
    static final String GUID_PATHS = "guidPaths";

    private final SceneContext context;
    private final Storage copy;
    private final ObjectNode header = JsonTrees.object();
    private final List<ObjectNode> abouts = new ArrayList<>();
    private final List<SceneDocument> documents = new ArrayList<>();
    private final List<SnapshotFile.Part> remembered = new ArrayList<>();
    private final @Nullable BitSet chosen;

    Capture(SceneContext context, ObjectNode clock, @Nullable SnapshotFilter filter) {
        this.context = context;
        for (Scene scene : context.sceneList.all()) {
            if (scene.state != Scene.State.UNLOADED || context.storage.holdings.hasAny(scene.owner())) {
                abouts.add(SnapshotParts.describe(scene, context.sceneList.loaded()));
                documents.add(scene.document.copy());
            }
        }
        if (filter == null) {
            chosen = null;
            header.set("clock", clock);
            header.set(ORIGINS, context.sceneList.origins.toJson());
            remembered.addAll(context.sceneList.remembered.all());
        } else {
            BitSet slots = new BitSet();
            context.storage.forEach(entity -> slots.set((int) entity, filter.entities.test(entity)));
            chosen = slots;
            ObjectNode scope = header.putObject(FILTER);
            TraitRegistry registry = context.project.traits();
            filter.only.forEach(trait -> scope.withArrayProperty("only").add(nameOf(registry, trait)));
            filter.except.forEach(trait -> scope.withArrayProperty("except").add(nameOf(registry, trait)));
        }
        copy = StorageCopy.of(context.storage);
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

    SnapshotFile encode() {
        SceneWriter writer = new SceneWriter(copy, context.project.migrations(), context.backgroundPool);
        List<SnapshotFile.Part> parts = new ArrayList<>();
        BitSet slots = chosen;
        for (int at = 0; at < documents.size(); at++) {
            SnapshotFile.Part scene = slots == null
                    ? writer.capture(documents.get(at))
                    : writer.capture(
                            documents.get(at), entity -> slots.get((int) entity), scopeOf(header, copy.registry));
            parts.add(SnapshotParts.join(abouts.get(at), scene));
        }
        if (slots == null) {
            writer.awaitedGuids().forEach(header.putArray(WAITING)::add);
            header.set(GUID_PATHS, context.project.guidPaths().toJson());
        }
        parts.addAll(remembered);
        return new SnapshotFile("snapshot", header, parts);
    }
}
