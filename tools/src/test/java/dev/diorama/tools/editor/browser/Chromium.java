package dev.diorama.tools.editor.browser;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The Chromium that {@code -Dchromium=FILE} names, or else the one on the path. Nothing is downloaded. */
final class Chromium implements AutoCloseable {
    final Browser browser;
    private final Playwright playwright;

    Chromium() {
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(executable())
                        .setArgs(List.of("--disable-gpu", "--disable-quic")));
    }

    private static Path executable() {
        String chosen = System.getProperty("chromium");
        return chosen != null
                ? Path.of(chosen)
                : Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .map(folder -> Path.of(folder, "chromium"))
                        .filter(Files::isExecutable)
                        .findFirst()
                        .orElseThrow(() -> new AssertionError("Install chromium, or give -Dchromium=FILE."));
    }

    @Override
    public void close() {
        playwright.close();
    }
}
