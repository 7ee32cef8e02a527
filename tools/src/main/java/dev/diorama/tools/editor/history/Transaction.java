package dev.diorama.tools.editor.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.core.Time;
import dev.diorama.core.Transient;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.internal.Facades;
import dev.diorama.internal.prefab.CompiledPrefab;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.image.EntityEdits;
import dev.diorama.tools.editor.image.EntityImage;
import dev.diorama.tools.editor.image.EntityImages;
import dev.diorama.tools.editor.model.Refusals;
import dev.diorama.tools.editor.model.Workspace;
import dev.diorama.tools.schema.Schema;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One command at work. The command says which entities it is about to change and then uses the runtime's own
 * operations; the images from before and after are its {@link Change}.
 */
public final class Transaction {
    /** Values that the user has given, whether or not they were there already. {@code scene} is a path. */
    public record Stated(String scene, String guid, String trait, ObjectNode fields) {}

    public final Workspace workspace;
    public final Schema schema;
    public final SceneManager scenes;
    public final World world;
    public final SceneGraph graph;
    public final EntityEdits edits;

    /** The guids of the roots of what the command made. */
    public final List<String> made = new ArrayList<>();

    public final List<Stated> stated = new ArrayList<>();
    private @Nullable JsonNode traitSchemas;

    private final Set<String> watched = new LinkedHashSet<>();
    private final Set<String> authored = new LinkedHashSet<>();
    private final Map<String, EntityImage> before = new LinkedHashMap<>();
    private final List<Change.Header> headers = new ArrayList<>();
    private final List<Change.Rewrite> files = new ArrayList<>();

    public Transaction(Workspace workspace, Schema schema) {
        this.workspace = workspace;
        this.schema = schema;
        scenes = workspace.scenes;
        world = scenes.world();
        graph = scenes.graph();
        edits = new EntityEdits(Facades.inside(world));
    }

    /** Runs a command whole or not at all. */
    public Change run(Consumer<Transaction> command) {
        try {
            workspace.loading(() -> command.accept(this));
            requireStageWhole();
        } catch (RuntimeException failure) {
            workspace.apply(change().reversed());
            // The world words its own refusals, such as of a parent cycle or of removing a required trait.
            throw failure instanceof IllegalArgumentException || failure instanceof IllegalStateException
                    ? Refusals.edit(String.valueOf(failure.getMessage()))
                    : failure;
        }
        Arrays.stream(living(world, authored)).forEach(edits::markOverrides);
        edits.keepAsAuthored(living(world, authored));
        return change();
    }

    private void requireStageWhole() {
        if (workspace.stagedPrefab().isEmpty()) {
            return;
        }
        long root = stagedRoot();
        if (root == World.NONE || !headers.isEmpty()) {
            throw Refusals.edit("A prefab has one root, which stays, and neither a base nor subscenes.");
        }
        for (long entity : living(world, authored)) {
            CompiledPrefab.Instance instance = CompiledPrefab.Instance.of(Facades.inside(world), entity);
            if (instance != null
                    && instance.root() != root
                    && instance.compiled().contains(edits.prefabOf(root))) {
                throw Refusals.of(
                        "prefab-cycle", graph.name(entity) + " is or holds this prefab, which cannot contain itself.");
            }
        }
    }

    /** In a prefab's tab, the root of its one instance; none if there is anything else at the top. */
    public long stagedRoot() {
        long[] roots = authoredRoots().toArray();
        return roots.length == 1 && scenes.prefabs().rootOf(roots[0]) == roots[0] ? roots[0] : World.NONE;
    }

    private LongStream authoredRoots() {
        return Arrays.stream(workspace.primary().roots()).filter(root -> !isClock(root));
    }

    /** Whether this is the clock that the runtime supplies, which is nobody's work. */
    public boolean isClock(long entity) {
        return world.has(entity, Time.class) && world.has(entity, Transient.class);
    }

    public EntityImages images() {
        return workspace.keys().images(scenes);
    }

    /** Each trait's entry in the schema, by name. */
    public JsonNode traitSchemas() {
        if (traitSchemas == null) {
            traitSchemas = schema.traitsJson();
        }
        return traitSchemas;
    }

    public JsonNode fieldSchema(String trait, String field) {
        return traitSchemas().path(trait).path("fields").path(field);
    }

    private Change change() {
        Map<String, EntityImage> from = new LinkedHashMap<>(before);
        Map<String, EntityImage> to = images().take(living(world, watched));
        Set<String> dirtied = new LinkedHashSet<>();
        for (String guid : watched) {
            EntityImage old = from.get(guid);
            EntityImage now = to.get(guid);
            if (old != null && now != null && old.sameAs(now)) {
                from.remove(guid);
                to.remove(guid);
            } else if (authored.contains(guid)) {
                Stream.of(old, now)
                        .filter(Objects::nonNull)
                        .map(EntityImage::scene)
                        .forEach(dirtied::add);
            }
        }
        headers.forEach(header -> dirtied.add(header.scene()));
        return new Change(from, to, headers, files, dirtied, workspace.prefabs());
    }

    static long[] living(World world, Collection<String> guids) {
        return guids.stream()
                .mapToLong(world::findByGuid)
                .filter(world::isAlive)
                .toArray();
    }

    public long entity(String guid) {
        long entity = guid.isEmpty() ? World.NONE : world.findByGuid(guid);
        if (entity == World.NONE) {
            throw Refusals.of("entity-not-found", "The open scenes have no entity \"" + guid + "\".");
        }
        return entity;
    }

    /** The entity to put something under. For the empty guid that is none, or in a prefab's tab its root. */
    public long parent(String guid) {
        if (!guid.isEmpty()) {
            return entity(guid);
        }
        return workspace.stagedPrefab().isEmpty()
                ? World.NONE
                : authoredRoots().findFirst().orElse(World.NONE);
    }

    /** Those of some entities that are not below another of them. */
    public long[] topmost(Collection<String> guids) {
        Set<Long> all = guids.stream().map(this::entity).collect(Collectors.toCollection(LinkedHashSet::new));
        return all.stream()
                .mapToLong(Long::longValue)
                .filter(entity -> !isBelowAny(graph, entity, all))
                .toArray();
    }

    public static boolean isBelowAny(SceneGraph graph, long entity, Set<Long> others) {
        return LongStream.iterate(graph.parent(entity), above -> above != World.NONE, graph::parent)
                .anyMatch(others::contains);
    }

    /** The loaded scene at a path; the primary for the empty one. */
    public Scene scene(String path) {
        return path.isEmpty() ? workspace.primary() : scenes.scene(path);
    }

    /** The parent's scene, or with no parent the one at a path. It is refused if it is locked. */
    public Scene sceneToAddTo(long parent, String path) {
        Scene scene = parent == World.NONE ? scene(path) : scenes.sceneOf(parent);
        requireEditable(scene);
        return scene;
    }

    public void requireEditable(Scene scene) {
        if (workspace.isLocked(scene)) {
            throw Refusals.of("scene-locked", scene.name() + " is locked. Unlock it to change it.");
        }
        Problem refusal = LoadedScene.of(scene).document.rewriteRefusal();
        if (refusal != null) {
            throw new ProblemException(refusal, null);
        }
    }

    /** Announces an edit of these entities. */
    public void touch(long... entities) {
        Arrays.stream(entities).mapToObj(scenes::sceneOf).distinct().forEach(this::requireEditable);
        Arrays.stream(entities).forEach(entity -> authored.add(world.guid(entity)));
        watch(entities);
    }

    /** Announces a change that only follows from another, and so makes no scene dirty. */
    void watch(long... entities) {
        long[] unseen = Arrays.stream(entities)
                .filter(entity -> watched.add(world.guid(entity)))
                .toArray();
        before.putAll(images().take(unseen));
    }

    /** Announces entities that may come to exist as such a change goes on. */
    public void expect(Collection<String> guids) {
        watched.addAll(guids);
    }

    /** Reports a subtree that the command has made. */
    public void created(long root) {
        made.add(world.guid(root));
        for (long entity : graph.subtree(root)) {
            watched.add(world.guid(entity));
            authored.add(world.guid(entity));
        }
    }

    /** Reports fields that the command has set. */
    public void state(long entity, String trait, String... fields) {
        if (edits.traitsOf(entity).get(trait) instanceof ObjectNode values) {
            stated.add(new Stated(
                    scenes.sceneOf(entity).path(),
                    world.guid(entity),
                    trait,
                    values.deepCopy().retain(fields)));
        }
    }

    /** Sets a top-level value and resolves the chain again. Gives what that load found. */
    public List<Problem> setHeader(Scene scene, String key, @Nullable JsonNode value) {
        requireEditable(scene);
        JsonNode old = LoadedScene.of(scene).document.header(key);
        if (old.isMissingNode() ? value == null : old.equals(value)) {
            return List.of();
        }
        headers.add(new Change.Header(workspace.keys().of(scene), key, old.isMissingNode() ? null : old, value));
        LoadedScene.of(scene).document.setHeader(key, value);
        return workspace.compose();
    }

    /** Writes a prefab's file now. Undo takes that back, but leaves a new file, which other scenes may use by then. */
    public void writePrefab(String path, byte[] content) {
        byte[] old = workspace.writePrefab(path, content);
        if (old != null) {
            files.add(new Change.Rewrite(path, old, content));
        }
    }
}
