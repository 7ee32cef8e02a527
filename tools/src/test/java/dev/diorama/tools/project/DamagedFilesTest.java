package dev.diorama.tools.project;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.diorama.tools.project.ProjectFolder.SCENE;
import static dev.diorama.tools.project.ProjectFolder.entity;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.diorama.internal.format.Guids;
import dev.diorama.internal.json.JsonTrees;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import dev.diorama.testgame.Trees;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded damage to scenes, prefabs and ops. {@code -Ddiorama.fuzz=100000} runs it for longer. */
class DamagedFilesTest {
    private static final List<String> VALUES = List.of(
            "null",
            "true",
            "false",
            "0",
            "1",
            "-1",
            "4",
            "1.5",
            "1e400",
            "99999999999999999999",
            "''",
            "'G'",
            "'e'",
            "'a'",
            "'cart'",
            "'4.2'",
            "[]",
            "[1]",
            "[{}]",
            "{}",
            "{'1':1}",
            "{'1':{'Transform':[]}}");
    private static final String OPS = """
            [{'op':'setTrait','entity':{'guid':'G'},'trait':'EntityAttributes','fields':{'parentId':'e','name':'n'}},
             {'op':'setTrait','entity':{'guid':'%s'},'trait':'Path','fields':{'stops':[{'at':7}]}},
             {'op':'removeTrait','entity':{'guid':'G'},'trait':'Frozen'},
             {'op':'addEntity','name':'x','parentId':7,'traits':{'EntityAttributes':{'guid':'x'},'Follow':{'pace':1}}},
             {'op':'removeEntity','entity':{'name':'kid'}},
             {'op':'setBaseScene','baseScene':'base'}]""".formatted(Guids.hash("G|4.2"));

    @Test
    void damageEndsInAResultOrAFindingWithItsPlace(@TempDir Path root) {
        ProjectFolder game = new ProjectFolder(root, ProjectFolder.GAME);
        game.scene("base", "", entity("camera", "", "'Time':{}"));
        game.scene("room", "");
        int refused = 0;
        for (int seed = 0; seed < Integer.getInteger("diorama.fuzz", 400); seed++) {
            Random random = new Random(seed);
            restore(game, seed % 2 == 0 ? 12 : 3);
            String victim = List.of(SCENE, SCENE, "prefabs/cart.prefab.json", "ops.json")
                    .get(random.nextInt(4));
            game.write(victim, damage(game.tree(victim), random));
            String before = game.read(SCENE);
            List<Problem> problems = new ArrayList<>(game.problems());
            try {
                MutationResult result = game.project().mutate(SCENE, "ops.json", game.tree("ops.json"), game::mint);
                problems.addAll(result.errors());
                assertThat(game.read(SCENE).equals(before)).isEqualTo(result.changed() == 0);
            } catch (ProblemException e) {
                refused++;
                problems.add(e.problem());
                assertThat(game.read(SCENE)).isEqualTo(before);
            }
            for (Problem problem : problems) {
                assertWithMessage("seed %s: %s", seed, problem)
                        .that(problem.place().line())
                        .isAtLeast(1);
            }
        }
        assertThat(refused).isGreaterThan(0);
    }

    private static void restore(ProjectFolder game, int version) {
        game.cartPrefabs();
        game.write("ops.json", OPS);
        game.scene(
                "a",
                "'baseScene':'base','resources':[{'type':'prefab','path':'cart'}],'traitVersions':{'Lamp':1},"
                        + "'subscenes':[{'id':'r','path':'scenes/room.scene.json','loaded':true}]",
                "{'id':7,'traits':{'Transform':{'x':1},'Renderable2D':{'size':1,'sprite':'circle'},'Persistent':{'guid':'p'}}}",
                entity(
                        "e",
                        "",
                        "'Follow':{'targetId':7},'UIAction':{'bindings':[{'kind':'call','action':'a','target':'G'}]}"),
                entity("kid", Guids.hash("G|2"), "'Path':{'stops':[{'at':'camera','wait':1}]}"),
                "{'prefab':'cart','guid':'G','traits':{'PrefabInstance':{'source':'cart','localId':1,'rootInstanceId':'G'}},"
                        + "'overrides':{'1':{'Transform':{'x':1}}},'removed':[3],'removedTraits':{'2':['Lamp']},"
                        + "'added':[{'parentLocalId':2,'guid':'n','children':[{'prefab':'wheel','guid':'w'}]}],"
                        + "'nestedOverrides':{'4':{'2':{'Path':{}}}},'moved':{'2':'e'},'nestedStructure':{'4':{'removed':[]}}}");
        game.write(SCENE, game.read(SCENE).replace("\"version\":12", "\"version\":" + version));
    }

    private static String damage(JsonNode tree, Random random) {
        for (int hits = 1 + random.nextInt(3); hits > 0; hits--) {
            List<JsonNode> containers = new ArrayList<>(List.of(tree));
            for (int at = 0; at < containers.size(); at++) {
                containers
                        .get(at)
                        .valueStream()
                        .filter(child -> !child.isEmpty())
                        .forEach(containers::add);
            }
            JsonNode container = containers.get(random.nextInt(containers.size()));
            JsonNode value = Trees.json(VALUES.get(random.nextInt(VALUES.size())));
            int at = random.nextInt(container.size());
            if (container instanceof ArrayNode array) {
                array.set(at, random.nextBoolean() ? value : array.get(0).deepCopy());
            } else if (random.nextInt(4) == 0 && container.size() > 1) {
                ((ObjectNode) container)
                        .remove(List.copyOf(container.properties()).get(at).getKey());
            } else {
                List.copyOf(container.properties()).get(at).setValue(value);
            }
        }
        StringBuilder text = new StringBuilder(new String(JsonTrees.print(tree), StandardCharsets.UTF_8));
        if (random.nextInt(6) == 0) {
            text.setCharAt(random.nextInt(text.length()), "{}[],:\"\\/<\0é".charAt(random.nextInt(12)));
        }
        return text.toString();
    }
}
