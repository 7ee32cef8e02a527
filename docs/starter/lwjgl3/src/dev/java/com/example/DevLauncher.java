package com.example;

import dev.diorama.asset.AssetSource;
import dev.diorama.tools.server.DevServer;
import java.nio.file.Paths;

public class DevLauncher {
    public static void main(String[] args) {
        // docs:begin starter-dev
        Launcher.open(new Main(AssetSource.folder(Paths.get(args[0]))) {
            @Override
            public void create() {
                super.create();
                System.out.println("The dev server is at " + DevServer.start(scenes, 0).uri());
            }
        });
        // docs:end starter-dev
    }
}
