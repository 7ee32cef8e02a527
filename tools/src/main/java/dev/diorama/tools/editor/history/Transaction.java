package dev.diorama.tools.editor.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.internal.Facades;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.image.EntityEdits;
import dev.diorama.tools.editor.image.EntityImage;
import dev.diorama.tools.editor.model.Document;
import dev.diorama.tools.editor.model.Refusals;
import dev.diorama.tools.editor.model.SceneKeys;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One command at work. The command says which entities it is about to change and then uses the runtime's own
 * operations; the images from before and after are its {@link Change}.
 */
public final class Transaction {
    public final Document document;
    public final Schema schema;
    public final SceneManager scenes;
    public final World world;
    public final SceneGraph graph;
    public final EntityEdits edits;

    /** The guid of the entity that the command made, or empty. */
    public String made = "";

    private final Set<String> watched = new LinkedHashSet<>();
    private final Set<String> authored = new LinkedHashSet<>();
    private final Map<String, EntityImage> before = new LinkedHashMap<>();
    private final List<Change.Header> headers = new ArrayList<>();
    private final List<Change.Rewrite> files = new ArrayList<>();

    public Transaction(Document document, Schema schema) {
        this.document = document;
        this.schema = schema;
        scenes = document.scenes;
        world = scenes.world();
        graph = scenes.graph();
        edits = new EntityEdits(Facades.inside(world));
    }

    /** Runs a command whole or not at all. */
    public Change run(Consumer<Transaction> command) {
        try {
            command.accept(this);
        } catch (RuntimeException failure) {
            document.apply(change().reversed());
            // The world words its own refusals, such as of a parent cycle or of removing a required trait.
            throw failure instanceof IllegalArgumentException || failure instanceof IllegalStateException
                    ? Refusals.edit(String.valueOf(failure.getMessage()))
                    : failure;
        }
        Arrays.stream(living(world, authored)).forEach(edits::markOverrides);
        edits.keepAsAuthored(living(world, authored));
        Change change = change();
        document.moves.note(change);
        return change;
    }

    private Change change() {
        Map<String, EntityImage> from = new LinkedHashMap<>(before);
        Map<String, EntityImage> to = SceneKeys.images(scenes).take(living(world, watched));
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
        return new Change(from, to, headers, files, dirtied);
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

    /** The loaded scene at a path; the primary for the empty one. */
    public Scene scene(String path) {
        return path.isEmpty() ? document.primary() : scenes.scene(path);
    }

    public void requireEditable(Scene scene) {
        if (document.isLocked(scene)) {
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
        before.putAll(SceneKeys.images(scenes).take(unseen));
    }

    /** Announces entities that may come to exist as such a change goes on. */
    public void expect(Collection<String> guids) {
        watched.addAll(guids);
    }

    /** Reports a subtree that the command has made. */
    public void created(long root) {
        made = world.guid(root);
        for (long entity : graph.subtree(root)) {
            watched.add(world.guid(entity));
            authored.add(world.guid(entity));
        }
    }

    /** Sets a top-level value and resolves the chain again. Gives what that load found. */
    public List<Problem> setHeader(Scene scene, String key, @Nullable JsonNode value) {
        requireEditable(scene);
        JsonNode old = LoadedScene.of(scene).document.header(key);
        if (old.isMissingNode() ? value == null : old.equals(value)) {
            return List.of();
        }
        headers.add(new Change.Header(SceneKeys.of(scene), key, old.isMissingNode() ? null : old, value));
        LoadedScene.of(scene).document.setHeader(key, value);
        return document.compose(List.of());
    }

    /** Lets {@code write} replace a file now, in a way that undo takes back. */
    public void rewrite(String path, Runnable write) {
        byte[] old = document.disk.read(path);
        write.run();
        byte[] written = document.disk.read(path);
        document.disk.announce(path, written);
        files.add(new Change.Rewrite(path, old, written));
    }
}
