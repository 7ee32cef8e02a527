package dev.diorama.jmh.scene;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.asset.AssetEntry;
import dev.diorama.asset.AssetIndex;
import dev.diorama.asset.AssetSource;
import dev.diorama.core.EntityAttributes;
import dev.diorama.core.Transform;
import dev.diorama.internal.Facades;
import dev.diorama.internal.cooked.Cook;
import dev.diorama.internal.cooked.CookedFile;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.internal.prefab.PrefabLibrary;
import dev.diorama.internal.read.LoadFindings;
import dev.diorama.internal.read.ProjectContext;
import dev.diorama.jmh.game.Armor;
import dev.diorama.jmh.game.BenchTraits;
import dev.diorama.jmh.game.Follow;
import dev.diorama.jmh.game.Health;
import dev.diorama.jmh.game.Patrol;
import dev.diorama.scene.LoadOptions;
import dev.diorama.scene.Prefab;
import dev.diorama.scene.SceneManager;
import dev.diorama.scene.SceneManagerBuilder;
import dev.diorama.world.World;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A level as a game ships it. Another JVM makes it, so that this one stays cold, and it is kept beside the benchmarks until
 * they are built again.
 */
public enum Packaged {
    /** The {@code load} row's level. */
    PLAIN,
    /** A fifth of its entities have a list, three tenths are members of instances, and most others have a parent. */
    MIXED;

    private static final String SCENE = "scenes/" + InProject.LEVEL + ".scene.json";

    Path folder(int entities, boolean isCooked) throws IOException {
        Path code = Path.of(URI.create(Packaged.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        Path made = code.resolveSibling("levels").resolve(this + "-" + entities);
        Path done = made.resolve("done");
        if (!Files.exists(done) || Files.getLastModifiedTime(done).compareTo(Files.getLastModifiedTime(code)) < 0) {
            Process maker = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xmx12g",
                            "-XX:+UseParallelGC",
                            "-cp",
                            System.getProperty("java.class.path"),
                            Packaged.class.getName(),
                            name(),
                            Integer.toString(entities),
                            made.toString())
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start()
                    .onExit()
                    .join();
            if (maker.exitValue() != 0) {
                throw new IOException(made + " could not be cooked.");
            }
        }
        return made.resolve(isCooked ? "cooked" : "json");
    }

    /** A manager that reads the folder as it would a jar: by its index. */
    static SceneManagerBuilder builder(Path folder) {
        AssetSource files = new AssetSource() {
            @Override
            public InputStream open(String path) throws IOException {
                return Files.newInputStream(folder.resolve(path));
            }
        };
        return Project.builder(files, BenchTraits.ALL);
    }

    /** Takes the level, its size and the folder to write. */
    public static void main(String[] arguments) throws IOException {
        Path made = Path.of(arguments[2]);
        try (Project project = new Project()) {
            int entities = Integer.parseInt(arguments[1]);
            if (valueOf(arguments[0]) == PLAIN) {
                project.level(InProject.LEVEL, entities);
            } else {
                writeMixed(project, entities);
            }
            ProjectContext context = Facades.inside(project.manager());
            ObjectNode index = JsonTrees.object().put("version", 2);
            ArrayNode assets = index.putArray("assets");
            for (AssetEntry entry : context.manifest().index().entries()) {
                assets.addObject()
                        .put("guid", entry.guid())
                        .put("path", entry.path())
                        .put("type", entry.type());
                write(made.resolve("json/" + entry.path()), Files.readAllBytes(project.root.resolve(entry.path())));
                if (!entry.path().equals(SCENE)) {
                    write(
                            made.resolve("cooked/" + entry.path()),
                            Files.readAllBytes(project.root.resolve(entry.path())));
                }
            }
            write(
                    made.resolve("cooked/" + SCENE + CookedFile.ENDING),
                    Cook.cook(new PrefabLibrary(context, new LoadFindings()), SCENE)
                            .bytes());
            write(made.resolve("json/" + AssetIndex.FILE), JsonTrees.print(index));
            write(made.resolve("cooked/" + AssetIndex.FILE), JsonTrees.print(index));
            write(made.resolve("done"), new byte[0]);
        }
    }

    private static void write(Path file, byte[] content) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, content);
    }

    private static void writeMixed(Project project, int entities) {
        try (SceneManager editor = project.manager()) {
            editor.loadNow(InProject.LEVEL, LoadOptions.defaults().preloaded("{\"version\": 12, \"entities\": []}"));
            World world = editor.world();
            long model = world.spawn(EntityAttributes.named("Guard"), Transform.at(0, 0, 0), new Health(100, 100));
            world.spawnChild(model, EntityAttributes.named("Shield"), Transform.at(1, 0, 0), new Armor(3));
            world.spawnChild(model, EntityAttributes.named("Torch"), Transform.at(0, 1, 0), new Follow(model, 1));
            editor.prefabs().save(model, "prefabs/guard.prefab.json");
            world.destroy(model);
            Prefab guard = editor.await(editor.prefabs().load("guard"));
            for (int first = 0; first < entities; first += 10) {
                long root = guard.instantiate(Actor.of("mixed", first, entities).pose());
                long parent = World.NONE;
                for (int index = first + 3; index < first + 10; index++) {
                    Actor actor = Actor.of("mixed", index, entities);
                    long entity = world.spawnChild(
                            parent,
                            EntityAttributes.named(actor.name()),
                            actor.pose(),
                            actor.velocity(),
                            actor.health(),
                            new Follow(root, actor.speed()));
                    parent = index < first + 5 ? entity : parent;
                    if (index >= first + 8) {
                        world.set(
                                entity,
                                new Patrol(List.of(
                                        new Patrol.Stop(actor.pose().x(), 1),
                                        new Patrol.Stop(2, actor.pose().y()),
                                        new Patrol.Stop(actor.speed(), 3))));
                    }
                }
            }
            editor.save();
        }
    }
}
