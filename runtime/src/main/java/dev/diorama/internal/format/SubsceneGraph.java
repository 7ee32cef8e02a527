package dev.diorama.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.json.Json;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.problem.ProblemListener;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The one walk over a scene's subscenes, for the loader and the validator. A bad item is a warning and is left out. */
public final class SubsceneGraph {
    private final Reader reader;
    private final ProblemListener problems;
    private final Map<String, String> pathsById = new HashMap<>();
    private final Map<String, Header> headers = new HashMap<>();
    private final Set<String> ancestors = new LinkedHashSet<>();
    private final Deque<Frame> open = new ArrayDeque<>();

    /**
     * What the walk needs of a scene.
     *
     * @param sceneId its id, derived if the file has none
     * @param subscenes its {@code subscenes} node, if it has one
     */
    public record Header(String sceneId, @Nullable JsonNode subscenes) {}

    /** Reads scenes for the walk. */
    @FunctionalInterface
    public interface Reader {
        /** Reads a scene, once. A missing file or one outside the project is a finding; other failures end the walk. */
        Header read(String path) throws IOException;
    }

    /**
     * A scene that the walk reached.
     *
     * @param ownerPath the scene that lists it
     * @param loaded whether it and every subscene above it is loaded
     * @param locked whether it or any subscene above it is locked
     */
    public record Member(Subscene subscene, String sceneId, String ownerPath, boolean loaded, boolean locked) {}

    private record Frame(String path, Iterator<Subscene> rest, boolean loaded, boolean locked) {}

    private SubsceneGraph(Reader reader, ProblemListener problems) {
        this.reader = reader;
        this.problems = problems;
    }

    /**
     * The subscenes below a scene, each after its owner.
     *
     * @param withUnloaded whether to open the ones that are not loaded too, as a validator does
     */
    public static List<Member> walk(
            String path, Header root, boolean withUnloaded, Reader reader, ProblemListener problems) {
        return new SubsceneGraph(reader, problems).walk(path, root, withUnloaded);
    }

    private List<Member> walk(String path, Header root, boolean withUnloaded) {
        List<Member> members = new ArrayList<>();
        enter(path, root, true, false);
        while (!open.isEmpty()) {
            Frame owner = open.element();
            if (!owner.rest().hasNext()) {
                ancestors.remove(open.pop().path());
                continue;
            }
            Subscene subscene = owner.rest().next();
            Header header = subscene.loaded() || withUnloaded ? admit(subscene) : null;
            if (header != null) {
                boolean loaded = owner.loaded() && subscene.loaded();
                boolean locked = owner.locked() || subscene.locked();
                members.add(new Member(subscene, header.sceneId(), owner.path(), loaded, locked));
                enter(subscene.path(), header, loaded, locked);
            }
        }
        return members;
    }

    private void enter(String path, Header header, boolean loaded, boolean locked) {
        pathsById.put(header.sceneId(), path);
        headers.put(path, header);
        ancestors.add(path);
        open.push(new Frame(
                path, Subscene.parse(path, header.subscenes(), problems).iterator(), loaded, locked));
    }

    private @Nullable Header admit(Subscene subscene) {
        String path = subscene.path();
        if (ancestors.contains(path)) {
            warn(
                    "subscene-cycle",
                    subscene,
                    "A scene contains itself: " + String.join(" > ", ancestors) + " > " + path + ". Remove one link.");
            return null;
        }
        Header header = headers.containsKey(path) ? headers.get(path) : read(subscene);
        String earlier = header == null ? null : pathsById.get(header.sceneId());
        if (header != null && earlier != null) {
            warn(
                    "duplicate-scene-id",
                    subscene,
                    earlier.equals(path)
                            ? path + " is already part of this scene. List it once, or make it a prefab."
                            : path + " and " + earlier + " both have the id \"" + header.sceneId()
                                    + "\". Remove the copy's \"id\".");
            return null;
        }
        return header;
    }

    private @Nullable Header read(Subscene subscene) {
        try {
            try {
                return reader.read(subscene.path());
            } catch (IOException e) {
                throw Json.broken(subscene.path(), e);
            }
        } catch (ProblemException refusal) {
            switch (refusal.problem().code()) {
                case "missing-file" ->
                    warn(
                            "missing-subscene",
                            subscene,
                            "There is no file " + subscene.path() + ". Paths are relative to the project's root.");
                case AssetPaths.OUTSIDE_PROJECT ->
                    warn("subscene-path", subscene, refusal.problem().message());
                default -> throw refusal;
            }
            return null;
        }
    }

    private void warn(String code, Subscene subscene, String message) {
        problems.report(Problem.warning(code, subscene.place(), message));
    }
}
