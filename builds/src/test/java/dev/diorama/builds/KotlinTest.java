package dev.diorama.builds;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KotlinTest {
    @Test
    void aKotlinSystemRunsOverJavaTraitsAndAnErrorNamesTheSettingThatItNeeds(@TempDir Path folder) throws Exception {
        Workspace game = new Workspace(folder).copyOf("src/test/projects/kotlin");
        assertThat(game.gradle("run").success()).contains("x = 3.0");

        game.replace("build.gradle", "kapt { correctErrorTypes = true }", "");
        Workspace.Ended failed = game.gradle("run");
        assertThat(failed.code()).isNotEqualTo(0);
        assertThat(failed.output()).contains("Add kapt { correctErrorTypes = true }");
    }
}
