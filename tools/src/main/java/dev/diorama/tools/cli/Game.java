package dev.diorama.tools.cli;

import dev.diorama.asset.AssetSource;
import dev.diorama.internal.format.Migrations;
import dev.diorama.problem.ProblemListener;
import dev.diorama.scene.SceneManager;
import dev.diorama.tools.project.Project;
import dev.diorama.tools.schema.Schema;
import dev.diorama.trait.TraitSet;
import dev.diorama.trait.TraitStep;
import java.nio.file.Path;
import java.util.List;

/** What a command has been told of the game: its classes, its exported schemas, both or neither. */
final class Game {
    private final GameClasses classes;
    private final Schema schema;

    Game(GameClasses classes, List<Path> schemaFiles) {
        this.classes = classes;
        this.schema = schemaFiles.stream()
                .map(file -> new InputFile(file).schema())
                .reduce(Schema.of(classes.registry()), Schema::plus);
    }

    Project files(Root root) {
        return new Project(
                AssetSource.folder(root.folder()), schema, new Migrations(classes.steps(), schema.registry()));
    }

    SceneManager scenes(Root root, ProblemListener problems) {
        return SceneManager.builder(root.folder())
                .traits(new TraitSet("the game", schema.registry().types()))
                .migrations(classes.steps().toArray(TraitStep[]::new))
                .problems(problems)
                .build();
    }
}
