package dev.diorama.tools.project;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.testgame.Trees.codes;
import static dev.diorama.tools.project.ProjectFolder.SCENE;
import static dev.diorama.tools.project.ProjectFolder.TEXTURE;
import static dev.diorama.tools.project.ProjectFolder.entity;

import dev.diorama.asset.AssetManifest;
import dev.diorama.asset.AssetSource;
import dev.diorama.internal.files.AssetIds;
import dev.diorama.testgame.Trees;
import dev.diorama.tools.schema.Schema;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackagingTest {
    private ProjectFolder game;

    @BeforeEach
    void makeProject(@TempDir Path root) {
        game = new ProjectFolder(root, Schema.builtIn());
    }

    @Test
    void importMintsWhatIsMissingAndChangesNoId() {
        game.texture();
        game.write("art/b.png", "");
        game.write("art/c.ogg", "");
        game.write("art/c.ogg.meta.json", "{'gain':0.50}");
        game.write("art/d.mat.json", "{'color':1}");
        game.write("README.txt", "");
        game.write(SCENE, "{'version':9,'entities':[]}");
        assertThat(game.project()
                        .mintIds(List.of(""), game::mint, Progress.NONE)
                        .files())
                .containsExactly("art/b.png.meta.json", "art/c.ogg.meta.json", "art/d.mat.json", SCENE);
        assertThat(Trees.text(game.tree("art/b.png.meta.json"))).isEqualTo("{'id':'new-1','version':2}");
        assertThat(Trees.text(game.tree("art/c.ogg.meta.json"))).isEqualTo("{'id':'new-2','gain':0.50}");
        assertThat(game.at("")).isEqualTo("{'id':'" + AssetIds.forScene(SCENE) + "','version':9,'entities':[]}");
        assertThat(game.project()
                        .mintIds(List.of("", "README.txt"), game::mint, Progress.NONE)
                        .files())
                .containsExactly("README.txt.meta.json");
    }

    @Test
    void aPackageHoldsWhatItsScenesReachAndResolvesFromAJar(@TempDir Path elsewhere) throws IOException {
        game.texture();
        game.cartPrefabs();
        game.write("art/wood.mat.json", "{'id':'wood','map':'" + TEXTURE + "'}");
        game.write("art/ui.atlas", "pages/ui 1.png\nsize: 8,8");
        game.write("art/ui.atlas.meta.json", "{'id':'ui'}");
        game.write("art/pages/ui 1.png", "");
        game.write("art/unused.mat.json", "{'id':'unused'}");
        game.scene("base", "", entity("hud", "", "'Hud':{'atlas':'ui'}"));
        game.scene("room", "", "{'prefab':'cart'}");
        game.scene("other", "");
        game.scene(
                "a",
                "'baseScene':'base','resources':[{'type':'material','path':'unused'}],'subscenes':[{'id':'r','path':'scenes/room.scene.json'}]",
                entity("e", "", "'Renderable3D':{'material':'wood'}"));
        Path out = game.root().resolve("dist/game");
        assertThat(game.project()
                        .pack(List.of("scenes/other.scene.json"), out, Progress.NONE)
                        .problems())
                .isEmpty();
        Report report = game.project().pack(List.of(SCENE), out, Progress.NONE);

        assertThat(report.problems()).isEmpty();
        assertThat(report.files())
                .containsExactly(
                        SCENE,
                        "scenes/base.scene.json",
                        "scenes/room.scene.json",
                        "prefabs/cart.prefab.json",
                        "prefabs/wheel.prefab.json",
                        "art/wood.mat.json",
                        "art/lamp.png",
                        "art/lamp.png.meta.json",
                        "art/ui.atlas",
                        "art/ui.atlas.meta.json",
                        "art/pages/ui 1.png");
        assertThat(Files.exists(out.resolve("scenes/other.scene.json"))).isFalse();
        assertThat(game.findings()).isEmpty();

        Path jar = elsewhere.resolve("game.jar");
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "cf",
                        jar.toString(),
                        "-C",
                        out.getParent().toString(),
                        "game");
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            AssetSource packaged = AssetSource.classpath(loader, "game");
            assertThat(new AssetManifest(packaged).find(TEXTURE).path()).isEqualTo("art/lamp.png");
            Report checked = new Project(packaged, Schema.builtIn()).validate(List.of("scenes"), Progress.NONE);
            assertThat(checked.problems()).isEmpty();
            assertThat(checked.files()).hasSize(5);
        }
    }

    @Test
    void errorsOrASourceFolderStopAPackageBeforeItWrites() {
        game.scene("a", "", "{'prefab':'boat'}");
        game.scene("b", "");
        Path out = game.root().resolve("dist");
        assertThat(codes(game.project().pack(List.of(SCENE), out, Progress.NONE).problems()))
                .containsExactly("missing-prefab");
        assertThat(Files.exists(out)).isFalse();
        assertThat(codes(game.project()
                        .pack(List.of("scenes/b.scene.json"), game.root(), Progress.NONE)
                        .problems()))
                .containsExactly("unwritable-file");
    }
}
