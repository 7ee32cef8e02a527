package dev.diorama;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual true to the code. */
class DocsTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern MARKED = Pattern.compile("(?s)// docs:begin (\\S+)\\n(.*?)[ \\t]*// docs:end \\1\\n");
    private static final Pattern JAVA_BLOCK = Pattern.compile("(?s)(?:<!-- snippet: (\\S+) -->\\n)?```java\\n(.*?)```");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
    private static final Pattern CODE =
            Pattern.compile("(?:Exception|[Ww]arn|warning|error)\\(\\s*\"([a-z]+(?:-[a-z0-9]+)+)\"");

    private static List<Path> files(String ending) {
        try (Stream<Path> folders = Files.list(ROOT)) {
            return folders.flatMap(top -> walk(Files.isDirectory(top.resolve("src")) ? top.resolve("src") : top))
                    .filter(file -> file.toString().endsWith(ending))
                    .toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static Stream<Path> walk(Path start) {
        try (Stream<Path> files =
                start.getFileName().toString().matches("\\..*|target") ? Stream.empty() : Files.walk(start)) {
            return files.toList().stream();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static List<MatchResult> find(Pattern pattern, Path file) {
        try {
            return pattern.matcher(Files.readString(file)).results().toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Test
    void everyJavaExampleIsCodeThatIsCompiled() {
        Map<String, String> snippets = new HashMap<>();
        for (Path source : files(".java")) {
            find(MARKED, source)
                    .forEach(marked -> snippets.put(
                            marked.group(1), marked.group(2).stripTrailing().stripIndent()));
        }
        assertThat(snippets).isNotEmpty();
        for (Path page : files(".md")) {
            for (MatchResult block : find(JAVA_BLOCK, page)) {
                assertWithMessage("the example %s in %s", block.group(1), page)
                        .that(block.group(2).stripTrailing())
                        .isEqualTo(snippets.get(block.group(1)));
            }
        }
    }

    @Test
    void noExampleForAGameCallsWhatAndroidLacks() {
        Pattern tooNew = Pattern.compile(
                "Path\\.of|readAllBytes\\(\\)|readNBytes|transferTo|Files\\.(read|write)String|\\)\\.toList\\(|\\.formatted\\(");
        for (Path page : files(".md")) {
            for (MatchResult block : find(JAVA_BLOCK, page)) {
                assertWithMessage("%s in %s", block.group(1), page)
                        .that(block.group(2))
                        .doesNotContainMatch(tooNew);
            }
        }
    }

    @Test
    void everyLinkLeadsSomewhere() {
        for (Path page : files(".md")) {
            for (MatchResult link : find(LINK, page)) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertWithMessage("%s in %s", link.group(), page)
                        .that(Files.exists(target))
                        .isTrue();
                if (link.group(2) != null) {
                    List<String> anchors = find(Pattern.compile("(?m)^#+ (.*)"), target).stream()
                            .map(heading -> heading.group(1)
                                    .toLowerCase(Locale.ROOT)
                                    .replaceAll("[^\\w -]", "")
                                    .replace(' ', '-'))
                            .toList();
                    assertWithMessage("%s in %s", link.group(), page)
                            .that(anchors)
                            .contains(link.group(2));
                }
            }
        }
    }

    @Test
    void everyPublicTypeHasJavadoc() {
        Pattern type = Pattern.compile(
                "(?m)(\\*/)?\\s*(?:@\\w+(?:\\((?:[^()\"]|\"[^\"]*+\")*+\\))?(?: //.*)?\\s+)*+\\bpublic (?:\\w+ )*?(?:class|record|enum|@?interface) (\\w+)");
        List<MatchResult> types = files(".java").stream()
                .filter(source -> source.getName(1).toString().matches("annotations|processor|runtime|tiled|gdx|tools")
                        && source.getName(3).toString().equals("main"))
                .flatMap(source -> find(type, source).stream())
                .toList();

        assertThat(types.size()).isGreaterThan(100);
        assertThat(types.stream()
                        .filter(found -> found.group(1) == null)
                        .map(found -> found.group(2))
                        .toList())
                .isEmpty();
    }

    @Test
    void everyFindingsCodeIsExplained() throws IOException {
        String explained = Files.readString(ROOT.resolve("docs/error-codes.md"));
        List<String> codes = files(".java").stream()
                .filter(source -> source.startsWith(ROOT.resolve("runtime/src/main"))
                        || source.startsWith(ROOT.resolve("tiled/src/main"))
                        || source.startsWith(ROOT.resolve("tools/src/main")))
                .flatMap(source -> find(CODE, source).stream())
                .map(use -> use.group(1))
                .toList();

        assertThat(codes).contains("unknown-trait");
        assertThat(codes.stream()
                        .filter(code -> !explained.contains("`" + code + "`"))
                        .toList())
                .isEmpty();
    }
}
