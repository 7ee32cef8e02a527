package dev.diorama.tiled;

import dev.diorama.importing.SceneImport;
import dev.diorama.importing.SceneImporter;
import dev.diorama.trait.TraitSet;
import java.util.List;

final class MapImporter implements SceneImporter {
    @Override
    public List<String> endings() {
        return List.of(".tmx", ".tmj");
    }

    @Override
    public TraitSet traits() {
        return TiledTraits.ALL;
    }

    @Override
    public void read(SceneImport scene) {
        new MapScene(scene).write();
    }
}
