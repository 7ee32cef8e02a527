package dev.diorama.example.gdx;

import com.badlogic.gdx.Game;
import com.badlogic.gdx.Screen;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.utils.Os;
import com.badlogic.gdx.utils.SharedLibraryLoader;
import java.util.function.Supplier;

/** The desktop window. */
public final class Window extends Game {
    private final Supplier<Screen> firstScreen;

    private Window(Supplier<Screen> firstScreen) {
        this.firstScreen = firstScreen;
    }

    /** Whether there is a display to open it on. libGDX uses X11 on Linux, under Wayland too. */
    public static boolean canOpen() {
        return SharedLibraryLoader.os != Os.Linux
                || !System.getenv().getOrDefault("DISPLAY", "").isEmpty();
    }

    /** Shows a screen, which is made on the GL thread, until the window is closed. */
    public static void open(Supplier<Screen> screen) {
        Lwjgl3ApplicationConfiguration config = new Lwjgl3ApplicationConfiguration();
        config.setTitle("Lantern");
        config.setWindowedMode(1152, 648);
        config.setForegroundFPS(120);
        config.disableAudio(true);
        new Lwjgl3Application(new Window(screen), config);
    }

    @Override
    public void create() {
        setScreen(firstScreen.get());
    }
}
