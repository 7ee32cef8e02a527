package dev.diorama.tools.editor.browser;

import static com.google.common.truth.Truth.assertWithMessage;

import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.diorama.tools.editor.isle.IsleFolder;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A browser for a class of tests, and a fresh project for each. */
abstract class BrowserSession {
    static Chromium chromium;

    IsleFolder folder;

    @BeforeAll
    static void launch() {
        PlaywrightAssertions.setDefaultAssertionTimeout(20_000);
        chromium = new Chromium();
    }

    @AfterAll
    static void quit() {
        chromium.close();
    }

    @BeforeEach
    void makeProject(@TempDir Path root) {
        folder = new IsleFolder(root).resaved();
    }

    void serve(Consumer<EditorTab> test, String... scene) {
        try (Served served = new Served(folder, scene);
                EditorTab tab = new EditorTab(chromium.browser, served.uri)) {
            test.accept(tab);
            assertWithMessage("faults").that(tab.faults).isEmpty();
            assertWithMessage("the schema's traits")
                    .that(served.said.toString())
                    .doesNotContainMatch("trait \"(Hull|Sail|Voyage|Escort)");
        }
    }

    String compact(String path) {
        return folder.read(path).replaceAll("\\s", "").replace('"', '\'');
    }
}
