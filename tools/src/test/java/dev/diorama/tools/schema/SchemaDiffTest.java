package dev.diorama.tools.schema;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.project.ProjectFolder.schema;

import dev.diorama.testgame.Trees;
import dev.diorama.tools.project.ProjectFolder;
import java.util.List;
import org.junit.jupiter.api.Test;

class SchemaDiffTest {
    private static List<String> orphans(String older, String newer) {
        return SchemaDiff.between(schema(older), schema(newer)).stream()
                .filter(SchemaDiff.Change::orphansData)
                .map(change -> change.subject() + ": " + change.message())
                .toList();
    }

    private static String health(String fields) {
        return "{'Health':{'category':'component','fields':{" + fields + "}}}";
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
