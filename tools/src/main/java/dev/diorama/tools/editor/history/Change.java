package dev.diorama.tools.editor.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.scenes.LoadedScene;
import dev.diorama.scene.Scene;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.editor.image.EntityImage;
import dev.diorama.world.World;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one command did, in a form that runs both ways and in any world: the one mechanism behind undo, redo, taking
 * back a refused command and showing an edit in the game.
 *
 * @param before by guid, the touched entities that existed before
 * @param after those that exist afterwards
 * @param scenes the keys of the scenes that it makes dirty
 * @param prefabs by path, the content of the prefabs that its images were made from, but for those in {@code files}
 */
public record Change(
        Map<String, EntityImage> before,
        Map<String, EntityImage> after,
        List<Header> headers,
        List<Rewrite> files,
        Set<String> scenes,
        Map<String, byte[]> prefabs) {

    /** A top-level value of a scene; null where it is absent. */
    record Header(
            String scene,
            String key,
            @Nullable JsonNode before,
            @Nullable JsonNode after) {}

    /** A file that the command wrote at once. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
    public record Rewrite(String path, byte[] before, byte[] after) {}

    public boolean isEmpty() {
        return before.isEmpty() && after.isEmpty() && headers.isEmpty() && files.isEmpty();
    }

    /** The ids of the prefabs whose instances it changes. */
    public Set<String> prefabIds() {
        return Stream.concat(before.values().stream(), after.values().stream())
                .map(EntityImage::prefab)
                .filter(id -> !id.isEmpty())
                .collect(Collectors.toSet());
    }

    /** What is left of this change in a world. It removes no entity that is not there, which its reverse would then make. */
    public Change forWorld(World world) {
        Predicate<String> isAbsent = guid -> world.findByGuid(guid) == World.NONE;
        if (headers.isEmpty()
                && files.isEmpty()
                && before.keySet().containsAll(after.keySet())
                && before.keySet().stream().allMatch(isAbsent)) {
            return new Change(Map.of(), Map.of(), headers, files, Set.of(), prefabs);
        }
        Map<String, EntityImage> present = new LinkedHashMap<>(before);
        present.keySet().removeIf(guid -> !after.containsKey(guid) && isAbsent.test(guid));
        return new Change(present, after, headers, files, scenes, prefabs);
    }

    /** This change with each prefab's file at the path that a function gives for its old path and its content. */
    public Change withPaths(BiFunction<String, byte[], String> pathOf) {
        Map<String, byte[]> moved = new HashMap<>();
        prefabs.forEach((path, content) -> moved.put(pathOf.apply(path, content), content));
        List<Rewrite> rewrites = files.stream()
                .map(file -> new Rewrite(pathOf.apply(file.path(), file.after()), file.before(), file.after()))
                .toList();
        return new Change(before, after, headers, rewrites, scenes, moved);
    }

    /** By path, the prefabs that the images in {@code before} are of. */
    public Map<String, byte[]> prefabsAtStart() {
        Map<String, byte[]> all = new HashMap<>(prefabs);
        reversed().files.forEach(file -> all.put(file.path(), file.after()));
        return all;
    }

    public Change reversed() {
        List<Header> headersBack = new ArrayList<>();
        headers.forEach(each -> headersBack.add(0, new Header(each.scene(), each.key(), each.after(), each.before())));
        List<Rewrite> filesBack = new ArrayList<>();
        files.forEach(each -> filesBack.add(0, new Rewrite(each.path(), each.after(), each.before())));
        return new Change(after, before, headersBack, filesBack, scenes, prefabs);
    }

    /** This change and the next as one. */
    Change then(Change next) {
        Map<String, EntityImage> first = new LinkedHashMap<>(next.before);
        first.keySet().removeAll(after.keySet());
        first.putAll(before);
        Map<String, EntityImage> last = new LinkedHashMap<>(after);
        last.keySet().removeAll(next.before.keySet());
        last.putAll(next.after);
        return new Change(
                first,
                last,
                joined(headers, next.headers),
                joined(files, next.files),
                new LinkedHashSet<>(joined(scenes, next.scenes)),
                next.prefabs);
    }

    private static <T> List<T> joined(Collection<T> first, Collection<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** Changes entities and headers. If there are headers, the caller then resolves the chain again. */
    public void applyTo(SceneManager world, SceneKeys keys) {
        keys.images(world).apply(before, after);
        for (Header header : headers) {
            Scene scene = keys.find(world, header.scene());
            if (scene != null) {
                LoadedScene.of(scene).document.setHeader(header.key(), header.after());
            }
        }
    }
}
