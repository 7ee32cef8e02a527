package dev.diorama.tools.editor.commands;

import dev.diorama.core.Transform;
import dev.diorama.hierarchy.SceneGraph;
import dev.diorama.internal.Facades;
import dev.diorama.internal.preserved.SceneDocument;
import dev.diorama.internal.preserved.TraitVersions;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.internal.storage.Storage;
import dev.diorama.internal.storage.attached.Owner;
import dev.diorama.scene.Scene;
import dev.diorama.tools.editor.history.Command;
import dev.diorama.tools.editor.history.InstanceRefresh;
import dev.diorama.tools.editor.history.SceneKeys;
import dev.diorama.tools.editor.history.Transaction;
import dev.diorama.tools.editor.image.EntityImage;
import dev.diorama.tools.editor.image.EntityImages;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;

/** Subtrees as they were when they were copied, in a world of their own. References among them follow each copy. */
public final class Clipboard {
    private static final Pattern NUMBERED = Pattern.compile("(?s)(.*) (\\d{1,9})");

    /** {@code pose} is null where the transform is the world pose already. */
    private record Origin(SceneDocument scene, @Nullable Matrix4f pose) {}

    private final World world;
    private final Storage storage;
    private final SceneGraph graph;
    private final List<Origin> origins = new ArrayList<>();
    private final Map<String, byte[]> prefabs;

    /** Its children are plain entities, in the order of the origins, each above one subtree. */
    private final long holder;

    public Clipboard(Transaction tx, long[] roots) {
        world = new World(tx.world.traits(), problem -> {});
        storage = Facades.inside(world);
        graph = SceneGraph.of(world);
        prefabs = tx.workspace.prefabs();
        Map<String, EntityImage> images = tx.images()
                .take(Arrays.stream(roots)
                        .flatMap(root -> Arrays.stream(tx.graph.subtree(root)))
                        .toArray());
        Map<String, Owner> scenes = new HashMap<>();
        images.values().forEach(image -> scenes.put(image.scene(), storage.primary()));
        new EntityImages(storage, scenes).apply(Map.of(), images);

        holder = world.spawn();
        for (long root : roots) {
            storage.parentLinks.setParent(world.findByGuid(tx.world.guid(root)), world.spawnChild(holder));
            boolean isPlaced = tx.graph.parent(root) != World.NONE && tx.world.has(root, Transform.class);
            origins.add(new Origin(
                    LoadedScene.of(tx.scenes.sceneOf(root)).document.copy(),
                    isPlaced ? tx.graph.worldMatrix(root, new Matrix4f()) : null));
        }
    }

    /** Copies subtrees beside themselves. */
    public static Command duplicate(List<String> guids) {
        return new Command("Duplicate", tx -> {
            long[] originals = tx.topmost(guids);
            long[] copies = new Clipboard(tx, originals).stamp(tx, at -> tx.scenes.sceneOf(originals[at]));
            for (int at = 0; at < copies.length; at++) {
                tx.graph.setParentKeepingLocal(copies[at], tx.graph.parent(originals[at]));
            }
        });
    }

    /** Makes copies as roots of a scene, each where its original was in the world. */
    public Command paste(String scenePath) {
        return new Command("Paste", tx -> {
            long[] copies = stamp(tx, at -> tx.scene(scenePath));
            for (int at = 0; at < copies.length; at++) {
                tx.graph.setParentKeepingLocal(copies[at], tx.parent(""));
                Matrix4f pose = origins.get(at).pose();
                if (pose != null) {
                    tx.graph.setWorldMatrix(copies[at], pose);
                }
            }
            if (!prefabs.equals(tx.workspace.prefabs())) {
                Arrays.stream(copies)
                        .flatMap(copy -> Arrays.stream(tx.graph.subtree(copy)))
                        .forEach(tx.edits::markOverrides);
                InstanceRefresh.run(tx, World.NONE, Map.of());
            }
        });
    }

    private long[] stamp(Transaction tx, IntFunction<Scene> sceneOf) {
        IntStream.range(0, origins.size()).mapToObj(sceneOf).distinct().forEach(tx::requireEditable);
        long copy = graph.duplicate(holder);
        long[] roots = Arrays.stream(graph.children(copy))
                .map(above -> graph.children(above)[0])
                .toArray();
        Map<String, EntityImage> images = new LinkedHashMap<>();
        SceneKeys keys = tx.workspace.keys();
        for (int at = 0; at < roots.length; at++) {
            storage.parentLinks.setParent(roots[at], World.NONE);
            images.putAll(new EntityImages(storage, Map.of(keys.of(sceneOf.apply(at)), storage.primary()))
                    .take(storage.parentLinks.subtreeInOrder(roots[at])));
        }
        List<String> guids = Arrays.stream(roots).mapToObj(world::guid).toList();
        Arrays.stream(roots).forEach(world::destroy);
        world.destroy(copy);

        tx.expect(images.keySet());
        tx.images().apply(Map.of(), images);
        Map<Scene, Set<String>> names = new HashMap<>();
        long[] made = guids.stream().mapToLong(tx::entity).toArray();
        Set<Long> isMade = Arrays.stream(made).boxed().collect(Collectors.toSet());
        Map<String, Integer> numbers = new HashMap<>();
        for (int at = 0; at < made.length; at++) {
            Scene scene = sceneOf.apply(at);
            settle(tx, made[at], origins.get(at).scene(), LoadedScene.of(scene).document);
            number(tx, made[at], names.computeIfAbsent(scene, unused -> namesIn(tx, scene, isMade)), numbers);
            tx.created(made[at]);
        }
        return made;
    }

    private static void settle(Transaction tx, long root, SceneDocument from, SceneDocument to) {
        Storage live = Facades.inside(tx.world);
        long[] subtree = live.parentLinks.subtreeInOrder(root);
        Arrays.stream(subtree).filter(entity -> !live.isMember(entity)).forEach(live.spawner::orderLast);
        TraitVersions.carry(live, subtree, from, to, Facades.inside(tx.scenes).migrations());
    }

    private static Set<String> namesIn(Transaction tx, Scene scene, Set<Long> except) {
        return Arrays.stream(Facades.inside(tx.world)
                        .holdings
                        .entitiesOf(LoadedScene.of(scene).owner()))
                .filter(entity -> !except.contains(entity))
                .mapToObj(tx.graph::name)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** Gives a name that is taken the next free number. {@code numbers} has the last one given for each stem. */
    private static void number(Transaction tx, long entity, Set<String> taken, Map<String, Integer> numbers) {
        String name = tx.graph.name(entity);
        if (name.isEmpty() || taken.add(name)) {
            return;
        }
        Matcher numbered = NUMBERED.matcher(name);
        String stem = numbered.matches() ? numbered.group(1) : name;
        int number =
                Math.max(numbered.matches() ? Integer.parseInt(numbered.group(2)) : 1, numbers.getOrDefault(stem, 1));
        do {
            number++;
        } while (!taken.add(stem + " " + number));
        numbers.put(stem, number);
        tx.graph.setName(entity, stem + " " + number);
    }
}
