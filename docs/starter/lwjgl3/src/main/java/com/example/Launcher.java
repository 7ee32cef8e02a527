package com.example;

import com.badlogic.gdx.backends.lwjgl3.*;
import dev.diorama.gdx.GdxFiles;

public class Launcher {
    public static void main(String[] args) {
        open(new Main(new GdxFiles("game")));
    }

    static void open(Main game) {
        Lwjgl3ApplicationConfiguration config = new Lwjgl3ApplicationConfiguration();
        config.setTitle("Starter");
        config.setWindowedMode(1024, 576);
        new Lwjgl3Application(game, config);
    }
}
