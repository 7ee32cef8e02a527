package dev.diorama.builds;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebTest {
    @Test
    void aWorldWithLoopsAndAGraphRunsUnderNode(@TempDir Path folder) throws Exception {
        Workspace game = new Workspace(folder).copyOf("src/test/projects/web");
        game.run("mvn", "-B", "-q", Workspace.REPOSITORY, "-Ddiorama.version=" + Workspace.VERSION, "process-classes")
                .success();

        assertThat(game.run("node", "-e", "require('./target/classes.js').main([])")
                        .success()
                        .lines())
                .containsExactly("[tea] at 13", "found true", "lost [tea]", "left 0")
                .inOrder();
    }
}
