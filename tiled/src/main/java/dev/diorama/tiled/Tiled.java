package dev.diorama.tiled;

import dev.diorama.annotations.TraitModule;
import dev.diorama.importing.SceneImporter;

/** Where a game finds this module. */
@TraitModule
public interface Tiled {
    /** For a scene manager's builder: makes each {@code .tmx} and {@code .tmj} map a scene. */
    SceneImporter MAPS = new MapImporter();
}
