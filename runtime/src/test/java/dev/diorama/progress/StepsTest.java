package dev.diorama.progress;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.testgame.GameFolder.entity;
import static dev.diorama.testgame.GameFolder.guid;
import static dev.diorama.testgame.GameFolder.instance;
import static dev.diorama.testgame.GameFolder.nestedRow;
import static dev.diorama.testgame.GameFolder.row;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.testgame.GameFolder;
import dev.diorama.testgame.Health;
import dev.diorama.testgame.Rigid;
import dev.diorama.testgame.Speed;
import dev.diorama.trait.EntityStep;
import dev.diorama.trait.MigrationStep;
import dev.diorama.trait.TraitStep;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A game's steps, on plain entities and on instances. */
class StepsTest extends RunningGame {
    private static final TraitStep TO_FRACTION = new TraitStep("Rigid", 1, fields -> {
        fields.setDouble("mass", fields.getDouble("hp", 0) / fields.getDouble("max", 100));
        fields.remove("hp");
        fields.remove("max");
    });

    /** Splits a trait that the game no longer has. */
    private static final EntityStep SPLIT = new EntityStep(Map.of("Stats", 1, "Health", 1, "Speed", 2), entity -> {
        entity.move("Stats", "life", "Health", "points");
        entity.move("Stats", "pace", "Speed", "x");
        entity.remove("Stats");
    });

    private double massOf(String guid) {
        return world.get(the(guid), Rigid.class).mass();
    }

    private void prefabAt(String name, String versions, String... rows) {
        game.prefab(name, rows);
        String path = "prefabs/" + name + ".prefab.json";
        game.write(path, game.read(path).replaceFirst("\\{", "{'traitVersions':{" + versions + "},"));
    }

    @Test
    void aStepGivesAnInstanceWhatItGivesAPlainEntity() {
        game.prefab("orc", row(1, 0, "orc", "'Transform':{},'Rigid':{'hp':200,'max':200}"));
        game.prefab("chief", nestedRow(1, 0, "orc", "'overrides':{'1':{'Rigid':{'max':400}}}"));
        game.scene(
                "camp",
                entity("plain", "'Transform':{},'Rigid':{'hp':50,'max':200}"),
                instance("hurt", "orc", "'overrides':{'1':{'Rigid':{'hp':50}}}"),
                instance("old", "orc", "").replace("'traits':{}", "'traits':{'Rigid':{'hp':50}}"),
                instance("chief", "chief", ""),
                instance("hurtChief", "chief", "'nestedOverrides':{'1':{'1':{'Rigid':{'hp':100}}}}"));
        restart(TO_FRACTION);

        assertThat(scenes.loadNow("camp").warnings()).isEmpty();

        assertThat(Stream.of("plain", "hurt", "old", "hurtChief").map(this::massOf))
                .containsExactly(.25, .25, .25, .25);
        assertThat(massOf("chief")).isEqualTo(.5);
        assertThat(JsonTrees.text(GameFolder.saved(scenes).at("/entities/1/overrides")))
                .isEqualTo("{\"1\":{\"Rigid\":{\"mass\":0.25}}}");
    }

    @Test
    void aSaveIsMigratedRightAfterItsPrefabWasRewritten() {
        game.prefab("orc", row(1, 0, "orc", "'Speed':{'x':200,'y':200}"));
        game.scene("camp", instance("orc", "orc", ""));
        scenes.loadNow("camp");
        world.set(the("orc"), new Speed(50, 200));
        save();
        prefabAt("orc", "'Speed':2", row(1, 0, "orc", "'Speed':{'x':10,'y':200}"));
        restart(
                new TraitStep(
                        "Speed",
                        1,
                        fields -> fields.setDouble("x", fields.getDouble("x", 0) / fields.getDouble("y", 1))),
                new TraitStep("Speed", 2, fields -> fields.setDouble("x", fields.getDouble("x", 0) * 10)));

        assertThat(scenes.await(saves.load("slot")).warnings()).isEmpty();

        assertThat(world.get(the("orc"), Speed.class)).isEqualTo(new Speed(2.5f, 200));
    }

    @Test
    void aSceneThatIsOlderThanItsPrefabIsReportedAndNotWrittenOver() {
        prefabAt("orc", "'Rigid':1", row(1, 0, "orc", "'Transform':{},'Rigid':{'mass':1}"));
        game.scene("camp", instance("hurt", "orc", "'overrides':{'1':{'Rigid':{'hp':50}}}"));
        restart(TO_FRACTION);

        Problem found = scenes.loadNow("camp").warnings().get(0);

        assertThat(found.toString()).matches("scenes/camp.scene.json:2:.*migration-incomplete.*Rigid.max.*");
        assertThrows(ProblemException.class, scenes::save);
    }

    @Test
    void aFieldThatAStepGivesOnlyThePrefabIsNotInherited() {
        game.prefab("orc", row(1, 0, "orc", "'Speed':{'x':5}"));
        game.scene("camp", instance("poor", "orc", "'overrides':{'1':{'Speed':{'x':0}}}"));
        restart(new TraitStep("Speed", 1, fields -> {
            if (fields.getLong("x", 0) > 0) {
                fields.setDouble("y", 1);
            }
        }));
        scenes.loadNow("camp");
        assertThat(world.get(the("poor"), Speed.class).y()).isZero();
    }

    @Test
    void anEntityStepTakesItsTurnAmongEachTraitsStepsOnceWhereverDataIsRead() {
        game.prefab("orc", row(1, 0, "orc", "'Stats':{'life':3,'pace':4},'Speed':{'y':1}"));
        game.scene(
                "camp",
                entity("plain", "'Stats':{'life':7,'pace':4},'Speed':{'y':1}"),
                instance("strong", "orc", "'overrides':{'1':{'Stats':{'life':7}}}"),
                instance("ghost", "orc", "'removedTraits':{'1':['Stats']}"));
        game.scene("yard");
        scenes.loadNow("camp", REMEMBER);
        scenes.loadNow("yard");
        save();
        MigrationStep[] steps = {
            new TraitStep("Health", 2, fields -> fields.setLong("points", fields.getLong("points", 0) * 10)),
            SPLIT,
            new TraitStep("Speed", 1, fields -> fields.setDouble("x", -1))
        };
        game.takeCodes();

        for (String source : List.of("file", "old save", "new save")) {
            restart(steps);
            if (!source.equals("file")) {
                scenes.await(saves.load("slot"));
            }
            scenes.loadNow("camp");
            for (String guid : List.of("plain", "strong")) {
                assertWithMessage(source)
                        .that(world.get(the(guid), Health.class))
                        .isEqualTo(new Health(70));
                assertWithMessage(source)
                        .that(world.get(the(guid), Speed.class))
                        .isEqualTo(new Speed(4, 1));
            }
            assertThat(world.has(the("ghost"), Health.class)).isFalse();
            assertThat(world.get(the("ghost"), Speed.class)).isEqualTo(new Speed(-1, 1));
            assertThat(JsonTrees.text(GameFolder.saved(scenes).get("entities"))).doesNotContain("Stats");
            if (source.equals("old save")) {
                save();
            }
        }
        assertThat(game.takeCodes()).isEmpty();
    }

    @Test
    void whatPlayChangedIsStillKnownAfterAStepHasMovedIt() {
        game.scene("camp", entity("a", "'Speed':{'x':1,'y':1}"), entity("b", "'Speed':{'x':1,'y':1}"));
        scenes.loadNow("camp");
        world.set(the("a"), new Speed(5, 1));
        save();
        String edited = "'Health':{'points':2},'Speed':{'y':2}";
        game.sceneWith("camp", ",'traitVersions':{'Health':1,'Speed':1}", entity("a", edited), entity("b", edited));
        restart(new EntityStep(
                Map.of("Speed", 1, "Health", 1), entity -> entity.move("Speed", "x", "Health", "points")));

        scenes.await(saves.load("slot"));

        assertThat(world.get(the("a"), Health.class).points()).isEqualTo(5);
        assertThat(world.get(the("b"), Health.class).points()).isEqualTo(2);
        assertThat(world.get(the("a"), Speed.class).y()).isEqualTo(2);
    }

    @Test
    void stepsThatCannotBeOrderedOrThatUseAnUnlistedTraitAreRefused() {
        ProblemException cycle = assertThrows(
                ProblemException.class,
                () -> restart(
                        new EntityStep(Map.of("A", 1, "B", 2), entity -> {}),
                        new EntityStep(Map.of("A", 2, "B", 1), entity -> {})));
        assertThat(cycle.problem().code()).isEqualTo("step-cycle");

        game.scene("camp", entity("a", "'Speed':{}"));
        restart(new EntityStep(Map.of("Speed", 1), entity -> entity.add("Health")));
        ProblemException unlisted = assertThrows(ProblemException.class, () -> scenes.loadNow("camp"));
        assertThat(unlisted.problem().toString()).matches(".*:2:.*migration-failed.*Add Health to its versions.*");
    }
}
