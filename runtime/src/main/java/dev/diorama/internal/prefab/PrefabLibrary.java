package dev.diorama.internal.prefab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetEntry;
import dev.diorama.internal.files.AssetIds;
import dev.diorama.internal.format.Entries;
import dev.diorama.internal.format.GuidPaths;
import dev.diorama.internal.format.SceneFormat;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.internal.steps.Inheritance;
import dev.diorama.internal.steps.Migrations;
import dev.diorama.internal.steps.Step;
import dev.diorama.internal.storage.Storage;
import dev.diorama.problem.Place;
import dev.diorama.problem.ProblemException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The prefabs of one load: each is read and compiled once, and the next load sees the files afresh. One thread's. */
public final class PrefabLibrary {
    /** A prefab's file, and the prefab that each of its instances names. */
    record Source(String guid, String path, ObjectNode tree, int nodes, List<String> instances) {}

    private record Measure(long size, int depth) {}

    public final ProjectContext project;

    private final LoadFindings findings;
    private final Inheritance inheritance;
    private final Map<String, Optional<Source>> sources = new HashMap<>();
    private final Map<String, Set<String>> reachable = new HashMap<>();
    private final Map<String, Measure> measures = new HashMap<>();
    private final Map<String, CompiledPrefab> compiledPrefabs = new HashMap<>();
    private final Map<String, CompiledPrefab> adopted = new HashMap<>();
    private final Set<String> missing = new LinkedHashSet<>();
    private @Nullable Storage adoptsFrom;

    public PrefabLibrary(ProjectContext project, LoadFindings findings) {
        this(project, findings, new FormerPrefabs(project));
    }

    PrefabLibrary(ProjectContext project, LoadFindings findings, Inheritance inheritance) {
        this.inheritance = inheritance;
        this.project = project;
        this.findings = findings;
    }

    /** Brings a scene up to date, with steps that see its instances whole. */
    public Migrations.Migrated migrateScene(String file, ObjectNode scene) {
        return project.migrations().scene(file, scene, inheritance);
    }

    /** The same for a prefab. */
    public Migrations.Migrated migratePrefab(String file, ObjectNode prefab) {
        return project.migrations().prefab(file, prefab, inheritance);
    }

    /** Whether a prefab's file, and that of each one inside it, is from before a step. */
    boolean isWhollyBefore(String guid, Step step) {
        return reachable.computeIfAbsent(guid, this::reach).stream()
                .map(this::source)
                .allMatch(source -> source == null || project.migrations().isBefore(source.tree(), step));
    }

    /** Takes these prefabs as they are, instead of reading their files. */
    public void adopt(Collection<CompiledPrefab> prefabs) {
        prefabs.forEach(prefab -> adopted.put(prefab.guid(), prefab));
    }

    /** The references that named no prefab. */
    public Set<String> missing() {
        return missing;
    }

    /** Takes the prefabs of a world's instances as they are there, instead of reading their files. */
    public void adoptFrom(Storage world) {
        adoptsFrom = world;
    }

    /** The world is searched only when a prefab is first asked for, which a few plain entities never do. */
    private @Nullable CompiledPrefab adopted(String guid) {
        Storage world = adoptsFrom;
        adoptsFrom = null;
        if (world != null) {
            world.forEach(entity -> {
                CompiledPrefab.Instance instance = CompiledPrefab.Instance.of(world, entity);
                if (instance != null && instance.root() == entity) {
                    adopted.put(instance.compiled().guid(), instance.compiled());
                }
            });
        }
        return adopted.get(guid);
    }

    /** The prefab at a path, which must be there. */
    public CompiledPrefab at(String path) {
        ObjectNode tree = read(path);
        String id = JsonTrees.string(tree.path("id"));
        // An instance is saved as this id, so it must lead back to this very file.
        AssetEntry known = id.isEmpty() ? null : project.manifest().find(id);
        if (known == null || !known.path().equals(path)) {
            throw new ProblemException(
                    known == null ? "missing-prefab" : "duplicate-id",
                    JsonTrees.placeOf(path, tree, "id"),
                    known == null
                            ? "Instances of this prefab could not be loaded from a save, since no id leads to it. Give it an"
                                    + " \"id\", as diorama import does, and a name that ends in .prefab.json."
                            : known.path() + " has the same id. Remove the copy's \"id\", then run diorama import.");
        }
        Source source = describe(id, path, tree);
        sources.put(source.guid(), Optional.of(source));
        return compile(source);
    }

    /** Compiles a prefab's file for its findings, whether or not an id leads to it. */
    public void check(String path) {
        ObjectNode tree = read(path);
        String id = JsonTrees.string(tree.path("id"));
        boolean nests = tree.path("entities").findValue("prefab") != null;
        AssetEntry known = nests ? project.manifest().find(id) : null;
        // Only a prefab that nests others can contain itself, and only then is the project scanned.
        compile(describe(known != null && known.path().equals(path) ? id : path, path, tree));
    }

    /** The prefab with a guid, or null, with a finding, if there is none. A file that is there but broken is refused. */
    public @Nullable CompiledPrefab find(String guid, Place place, LoadFindings report) {
        CompiledPrefab inUse = adopted(guid);
        if (inUse != null) {
            return inUse;
        }
        Source source = source(guid);
        if (source == null) {
            missing.add(guid);
            report.warn(
                    "missing-prefab",
                    place,
                    AssetIds.isInternalPath(guid)
                            ? AssetIds.internalPathRefusal(guid)
                            : "No prefab of the project has the id \"" + guid + "\". Its entry is kept as it is.");
            return null;
        }
        return compile(source);
    }

    private CompiledPrefab compile(Source source) {
        CompiledPrefab compiled = compiledPrefabs.get(source.guid());
        if (compiled == null) {
            if (measure(source, 1).size() > SceneFormat.MAX_ENTITIES) {
                throw tooManyEntities(Place.of(source.path()));
            }
            compiled = new PrefabCompiler(source, this, findings).compile();
            compiledPrefabs.put(source.guid(), compiled);
            project.guidPaths().note(compiled);
        }
        return compiled;
    }

    /** The pins with which a prefab's new content gives each member the guid that its old content did. */
    Map<String, String> pinsBetween(String guid, String path, ObjectNode old, ObjectNode fresh) {
        ObjectNode unpinned = JsonTrees.object().setAll(fresh);
        unpinned.remove(GuidPaths.KEY);
        return new PrefabCompiler(describe(guid, path, unpinned), this, findings)
                .compile()
                .guidPaths()
                .pinsToKeep(compile(describe(guid, path, old)).guidPaths());
    }

    /** Whether putting {@code inner} into {@code outer} would make a prefab contain itself. */
    boolean contains(String inner, String outer) {
        return reachable.computeIfAbsent(inner, this::reach).contains(outer);
    }

    private Set<String> reach(String start) {
        Set<String> found = new HashSet<>(Set.of(start));
        Deque<String> open = new ArrayDeque<>(found);
        while (!open.isEmpty()) {
            Source source = source(open.pop());
            for (String inner : source == null ? List.<String>of() : source.instances()) {
                if (found.add(inner)) {
                    open.push(inner);
                }
            }
        }
        return found;
    }

    /** How many entities an instance has, counted from the files alone. */
    public long sizeOf(String guid) {
        CompiledPrefab compiled = adopted(guid);
        if (compiled != null) {
            return compiled.members().size();
        }
        Source source = source(guid);
        return source == null ? 1 : measure(source, 1).size();
    }

    /** How many entities the nodes that an entry adds make. */
    public long sizeOfAdded(ObjectNode deltas) {
        // The walk begins with the entry itself, whose keys here include its own prefab.
        long[] size = {
            deltas.path("prefab").isTextual() ? -sizeOf(deltas.get("prefab").textValue()) : -1
        };
        Entries.forEachNode(deltas, node -> {
            String prefab = JsonTrees.string(node.path("prefab"));
            size[0] += prefab.isEmpty() ? 1 : sizeOf(prefab);
        });
        return size[0];
    }

    private Measure measure(Source source, int level) {
        Measure known = measures.get(source.guid());
        if (level + (known == null ? 0 : known.depth() - 1) > SceneFormat.MAX_PREFAB_DEPTH) {
            throw new ProblemException(
                    "limit-exceeded",
                    Place.of(source.path()),
                    "Prefabs nest more than " + SceneFormat.MAX_PREFAB_DEPTH + " deep here, which is the limit.");
        }
        if (known == null) {
            long size = source.nodes();
            int depth = 0;
            for (String guid : source.instances()) {
                Source inner = source(guid);
                if (inner != null && !contains(guid, source.guid())) {
                    Measure measure = measure(inner, level + 1);
                    size = Math.min(size + measure.size() - 1, SceneFormat.MAX_ENTITIES + 1L);
                    depth = Math.max(depth, measure.depth());
                }
            }
            known = new Measure(size, depth + 1);
            measures.put(source.guid(), known);
        }
        return known;
    }

    public static ProblemException tooManyEntities(Place place) {
        return new ProblemException(
                "limit-exceeded",
                place,
                "With its prefabs expanded, this holds more than " + SceneFormat.MAX_ENTITIES
                        + " entities, which is the" + " limit. Split it into scenes that are streamed.");
    }

    private @Nullable Source source(String guid) {
        Optional<Source> source = sources.get(guid);
        if (source == null) {
            AssetEntry asset = project.manifest().find(guid);
            source = asset == null || !asset.type().equals("prefab")
                    ? Optional.empty()
                    : Optional.of(describe(guid, asset.path(), read(asset.path())));
            sources.put(guid, source);
        }
        return source.orElse(null);
    }

    private ObjectNode read(String path) {
        ObjectNode tree = SceneFormat.requireEntities(path, JsonTrees.parse(project.documents(), path));
        Migrations.Migrated migrated = migratePrefab(path, tree);
        migrated.findings().forEach(findings::report);
        return migrated.tree();
    }

    private static Source describe(String guid, String path, ObjectNode tree) {
        List<String> instances = new ArrayList<>();
        int[] nodes = {0};
        for (JsonNode row : tree.path("entities")) {
            Entries.forEachNode(row, node -> {
                nodes[0]++;
                if (!JsonTrees.string(node.path("prefab")).isEmpty()) {
                    instances.add(node.get("prefab").textValue());
                }
            });
        }
        return new Source(guid, path, tree, nodes[0], instances);
    }
}
