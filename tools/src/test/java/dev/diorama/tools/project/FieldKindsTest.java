package dev.diorama.tools.project;

import static com.google.common.truth.Truth.assertThat;
import static dev.diorama.tools.project.ProjectFolder.entity;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.tools.schema.Schema;
import dev.diorama.tools.schema.SchemaDiff;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tools with maps, sets, optionals and sealed interfaces that they know only from an exported schema. */
class FieldKindsTest {
    private ProjectFolder folder;

    private static Schema schema(String from, String to) throws IOException {
        try (InputStream in = FieldKindsTest.class.getResourceAsStream("/META-INF/diorama/Isle.schema.json")) {
            String text = new String(in.readAllBytes(), UTF_8).replace(from, to);
            return Schema.read("Isle.schema.json", new ByteArrayInputStream(text.getBytes(UTF_8)));
        }
    }

    @BeforeEach
    void open(@TempDir Path root) throws IOException {
        folder = new ProjectFolder(root, Schema.builtIn().plus(schema("", "")));
    }

    @Test
    void validateLooksIntoEachKind() {
        folder.scene(
                "a",
                "",
                entity(
                        "fine",
                        "",
                        "'Hold':{'goods':{'RUM':2},'flags':['red'],'pilot':'fine','order':{'portId':'fine','type':'Dock'},'debts':{'fine':1}}"),
                entity("b", "", "'Hold':{'goods':{'SILK':2}}"),
                entity("c", "", "'Hold':{'goods':{'RUM':'two'}}"),
                entity("d", "", "'Hold':{'order':{'type':'Dock','portId':'nowhere'}}"),
                entity("e", "", "'Hold':{'debts':{'nobody':1}}"),
                entity("f", "", "'Hold':{'order':{'type':'Sink'}}"),
                entity("g", "", "'Hold':{'licence':'17'}"));

        assertThat(folder.findings())
                .containsExactly(
                        "a:3 wrong-type",
                        "a:4 wrong-type",
                        "a:5 dangling-reference",
                        "a:6 dangling-reference",
                        "a:7 wrong-type",
                        "a:8 wrong-type");
    }

    @Test
    void mutateSetsWhatFitsAndRefusesTheRest() {
        folder.scene("a", "", entity("ship", "", "'Hold':{'pilot':'ship'}"));
        String set = "{'op':'setTrait','entity':{'guid':'ship'},'trait':'Hold','fields':{%s}}";

        folder.mutate(
                set.formatted("'goods':{'RUM':2},'pilot':null,'order':{'type':'Dock','portId':'ship'}"),
                set.formatted("'goods':{'SILK':1}"),
                set.formatted("'order':{'type':'Sink'}"));

        assertThat(folder.tree(ProjectFolder.SCENE).at("/entities/0/traits/Hold"))
                .isEqualTo(dev.diorama.testgame.Trees.json(
                        "{'goods':{'RUM':2},'pilot':null,'order':{'type':'Dock','portId':'ship'}}"));
        assertThat(folder.findings()).isEmpty();
    }

    @Test
    void schemaDiffSeesLostKeysAndCases() throws IOException {
        assertThat(orphaned("\"RUM\"", "\"GIN\"")).containsExactly("Hold.goods (keys)");
        assertThat(orphaned("\"Dock\"", "\"Berth\"")).containsExactly("Hold.order.Dock");
    }

    private static List<String> orphaned(String from, String to) throws IOException {
        return SchemaDiff.between(schema("", ""), schema(from, to)).stream()
                .filter(SchemaDiff.Change::orphansData)
                .map(SchemaDiff.Change::subject)
                .toList();
    }
}
