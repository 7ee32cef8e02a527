package dev.diorama.tools.schema;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.project.ProjectFolder.schema;

import dev.diorama.testgame.Trees;
import dev.diorama.tools.project.ProjectFolder;
import dev.diorama.trait.EntityStep;
import dev.diorama.trait.MigrationStep;
import dev.diorama.trait.TraitStep;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class SchemaDiffTest {
    private static List<String> orphans(String older, String newer, MigrationStep... steps) {
        return SchemaDiff.between(schema(older), schema(newer), new StepTrial(List.of(steps), schema(newer))).stream()
                .filter(SchemaDiff.Change::orphansData)
                .map(change -> change.subject() + ": " + change.message())
                .toList();
    }

    private static String health(String fields) {
        return "{'Health':{'category':'component','fields':{" + fields + "}}}";
    }

    @Test
    void aChangePassesOnlyIfAStepLeavesItsValueReadable() {
        String old =
                health("'hp':{'kind':'float'},'mood':{'kind':'enum','options':['CALM','MAD']},'armor':{'kind':'int'}");
        String now = health("'hp':{'kind':'int'},'mood':{'kind':'enum','options':['CALM']}")
                .replaceFirst("\\{", "{'Armor':{'category':'component','fields':{'points':{'kind':'int'}}},");
        TraitStep released =
                new TraitStep("Health", 1, fields -> fields.setDouble("hp", fields.getLong("hp", 0) / 3.0));
        TraitStep rounding =
                new TraitStep("Health", 2, fields -> fields.setLong("hp", Math.round(fields.getDouble("hp", 0))));
        TraitStep calming = new TraitStep("Health", 3, fields -> fields.setString("mood", "CALM"));
        Function<String, EntityStep> movingTo = field -> new EntityStep(
                Map.of("Health", 4, "Armor", 1), entity -> entity.move("Health", "armor", "Armor", field));

        assertThat(orphans(old, now, released)).hasSize(3);
        assertThat(orphans(old, now, released, rounding, calming, movingTo.apply("points")))
                .isEmpty();
        assertThat(orphans(old, now, rounding, movingTo.apply("pionts")).stream()
                        .map(line -> line.split(":", -1)[0]))
                .containsExactly("Health.mood", "Health.armor");
        assertThat(orphans(old, "{}", new EntityStep(Map.of("Health", 1), entity -> entity.remove("Health"))))
                .isEmpty();
        assertThat(orphans(old, "{}", calming)).hasSize(1);
        TraitStep older = new TraitStep("Health", 1, fields -> fields.setDouble("hp", fields.getDouble("life", 1)));
        assertThat(orphans(old, now, older, calming, movingTo.apply("points"))).hasSize(1);
    }

    @Test
    void aSchemaDoesNotDifferFromItself() {
        assertThat(SchemaDiff.between(ProjectFolder.GAME, Schema.builtIn().plus(ProjectFolder.GAME)))
                .isEmpty();
    }

    @Test
    void aRenameOrphansDataUntilItsFormerNameIsDeclared() {
        String old = health("'hp':{'kind':'int'}");
        String declared = health("'current':{'kind':'int','formerNames':['hp']}");
        assertThat(orphans(old, health("'current':{'kind':'int'}")))
                .containsExactly(
                        "Health.hp: It is gone. If it was renamed to current, put @FormerName(\"hp\") on that.");
        assertThat(orphans(old, old.replace("Health", "Life")).get(0)).contains("Life, put @FormerName(\"Health\")");
        assertThat(orphans(old, declared)).isEmpty();
        assertThat(orphans(declared, health("'current':{'kind':'int'}")).get(0))
                .contains("Restore @FormerName(\"hp\")");
    }

    @Test
    void narrowedTypesAndLostConstantsOrphanDataAtAnyDepth() {
        String list =
                "'l':{'kind':'list','items':{'kind':'record','fields':{'n':{'kind':'%s'},'e':{'kind':'enum','options':[%s]}}}}";
        String old = health(list.formatted("int", "'A','B'"));
        assertThat(orphans(old, health(list.formatted("long", "'A','B','C'") + ",'more':{'kind':'int'}")))
                .isEmpty();
        assertThat(orphans(old, health(list.formatted("byte", "'A'"))).toString())
                .containsMatch("Health.l\\[].n: .*int to byte.*Health.l\\[].e: The constant B is gone");
        assertThat(orphans(health("'n':{'kind':'int'}"), health("'n':{'kind':'int','runtimeOnly':true}")))
                .hasSize(1);
    }

    @Test
    void otherJsonIsNotTakenForASchema() {
        assertThat(Trees.refusal(() -> schema("[]")).code()).isEqualTo("not-a-schema");
    }
}
