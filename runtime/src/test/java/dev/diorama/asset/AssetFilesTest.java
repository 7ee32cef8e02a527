package dev.diorama.asset;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.internal.files.AssetIds;
import dev.diorama.internal.files.AtomicFiles;
import dev.diorama.problem.ProblemException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssetFilesTest {
    @TempDir
    Path root;

    private void write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text.replace('\'', '"'));
    }

    @Test
    void noPathLeadsOutOfAFolder() throws IOException {
        write("secret.txt", "secret");
        write("game/a/b.txt", "b");
        Files.createSymbolicLink(root.resolve("game/up"), root);
        Files.createSymbolicLink(root.resolve("game/dangling"), root.resolve("new.txt"));
        Files.createSymbolicLink(root.resolve("game/inside"), Path.of("a"));
        AssetSource source = AssetSource.folder(root.resolve("game"));
        for (String path : List.of(
                "../secret.txt",
                "a/../../secret.txt",
                "..\\secret.txt",
                root + "/secret.txt",
                "C:\\a.txt",
                "up/secret.txt",
                "up/new/file.txt",
                "dangling")) {
            assertThat(assertThrows(ProblemException.class, () -> source.open(path))
                            .problem()
                            .code())
                    .isEqualTo("outside-project");
            assertThrows(ProblemException.class, () -> source.file(path));
        }
        assertThat(Files.readString(source.file("./inside\\b.txt"))).isEqualTo("b");
        assertThat(source.file("new/c.txt").toString())
                .isEqualTo(root.resolve("game/new/c.txt").toString());
        assertThat(source.list()).containsExactly("a/b.txt");
        assertThrows(NoSuchFileException.class, () -> source.open("none.txt"));
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNoLitter() throws IOException {
        write("a.txt", "old");
        assertThrows(
                IOException.class,
                () -> AtomicFiles.write(root.resolve("a.txt"), out -> {
                    out.write(new byte[200_000]);
                    throw new IOException("disk full");
                }));
        assertThat(Files.readString(root.resolve("a.txt"))).isEqualTo("old");
        try (Stream<Path> files = Files.list(root)) {
            assertThat(files.count()).isEqualTo(1);
        }
    }

    @Test
    void aWriteKeepsPermissionsAndLinksAndMakesFolders() throws IOException {
        write("real.txt", "old");
        Files.setPosixFilePermissions(root.resolve("real.txt"), PosixFilePermissions.fromString("rw-rw----"));
        Path link = Files.createSymbolicLink(root.resolve("link.txt"), Path.of("real.txt"));
        AtomicFiles.write(link, out -> {
            out.write('n');
            out.close();
        });
        AtomicFiles.write(root.resolve("x/y/z.txt"), out -> out.write('z'));
        assertThat(Files.isSymbolicLink(link)).isTrue();
        assertThat(Files.readString(root.resolve("real.txt"))).isEqualTo("n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(link)))
                .isEqualTo("rw-rw----");
        assertThat(Files.readString(root.resolve("x/y/z.txt"))).isEqualTo("z");
    }

    @Test
    void guidsComeFromIdsSidecarsAndScenePaths() throws IOException {
        write("a.mat.json", "\ufeff{'nested':{'id':'no'},'id':'mat',}");
        write("b.png.meta.json", "{'id':'png','sprites':[{'guid':'part'}]}");
        write("scenes/plain.json", "{'entities':[]}");
        write("scenes/z.scene.json", "{'id':'mat', broken");
        write("config.json", "{'id':'config'}");
        write("pom.xml", "");
        write("target/classes/a.mat.json", "{'id':'mat'}");
        AssetManifest manifest = new AssetManifest(AssetSource.folder(root));
        assertThat(manifest.index().entries())
                .containsExactly(
                        new AssetEntry("mat", "a.mat.json", "material"),
                        new AssetEntry("png", "b.png", "texture"),
                        new AssetEntry("part", "b.png", "sprite"),
                        new AssetEntry(AssetIds.hash("sprite:png"), "b.png", "sprite"),
                        new AssetEntry(AssetIds.forScene("scenes/plain.json"), "scenes/plain.json", "scene"));
        assertThat(manifest.guidOf("b.png")).isEqualTo("png");
        assertThat(manifest.index().clashes())
                .containsExactly(new AssetIndex.Clash("mat", "a.mat.json", "scenes/z.scene.json"));
    }

    @Test
    void filesThatAreMadeMovedOrDeletedLaterAreNoticed() throws IOException {
        AssetManifest manifest = new AssetManifest(AssetSource.folder(root));
        assertThat(manifest.find("p")).isNull();
        write("a.prefab.json", "{'id':'p'}");
        assertThat(manifest.find("p").path()).isEqualTo("a.prefab.json");
        Files.move(root.resolve("a.prefab.json"), root.resolve("b.prefab.json"));
        assertThat(manifest.find("p").path()).isEqualTo("b.prefab.json");
        Files.delete(root.resolve("b.prefab.json"));
        assertThat(manifest.find("p")).isNull();
    }

    @Test
    void aGamesOwnSourceNeedsOnlyTheIndex() throws IOException {
        AssetManifest manifest = new AssetManifest(path -> Files.newInputStream(root.resolve(path)));
        assertThat(assertThrows(ProblemException.class, () -> manifest.find("g"))
                        .getMessage())
                .contains("diorama package");
        write(AssetIndex.FILE, "{'version':2,'assets':[{'guid':'g','path':'/a/b.png','type':'texture'},{'path':'x'}]}");
        assertThat(manifest.find("g")).isEqualTo(new AssetEntry("g", "a/b.png", "texture"));
    }

    @Test
    void referencesAreToldApart() {
        assertThat(AssetIds.isGuid("ABCDEF01-0000-0000-0000-00000000000f")).isTrue();
        assertThat(Stream.of("", "abcdef01-0000-0000-0000-00000000000g").filter(AssetIds::isGuid))
                .isEmpty();
        assertThat(Stream.of("https://a", "data:,", "HTTP://a", "file:/a").filter(AssetIds::isUrl))
                .containsExactly("https://a", "data:,");
        assertThat(Stream.of("/a.PNG", "/a.mesh.json", "a.png", "/a.json").filter(AssetIds::isInternalPath))
                .containsExactly("/a.PNG", "/a.mesh.json");
    }
}
