package dev.diorama.tools.editor.browser;

import static com.google.common.truth.Truth.assertWithMessage;
import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.tools.editor.isle.IsleFolder.HARBOUR;
import static dev.diorama.tools.editor.isle.IsleFolder.REEF;
import static dev.diorama.tools.editor.isle.IsleFolder.SEA;

import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import dev.diorama.tools.editor.isle.Hull;
import dev.diorama.tools.editor.isle.SailingGame;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The page in a real browser. {@code -Dscreenshot=FILE} also writes the picture that the docs show. */
class EditingInBrowser extends BrowserSession {

    @Test
    void everyKindOfFieldIsEditedSavedAndUndoneToTheOriginalBytes() {
        Map<String, String> original = folder.files();
        serve(
                tab -> {
                    tab.select("Trader");
                    assertThat(tab.field("Hull.serial")).hasValue("9007199254740993");
                    assertThat(tab.page.getByTitle("how much of a storm it takes"))
                            .isVisible();
                    tab.type("Hull.serial", "many");
                    assertThat(tab.page.locator(".toast.error")).containsText("Hull.serial");
                    tab.type("Hull.serial", "9007199254740995");
                    tab.field("Hull.strength slider").fill("20");
                    tab.field("Sail.rig").selectOption("LATEEN");
                    tab.type("Sail.tint", "#0000ff");
                    tab.field("Sail.furled").check();
                    tab.field("Sail.emblem").click();
                    tab.choose("None");
                    tab.field("Add to Voyage.calls").click();
                    tab.field("Voyage.calls[2].portId").click();
                    tab.choose("Buoy");
                    assertThat(tab.field("Voyage.calls[2].portId")).hasText("Buoy");
                    tab.field("Hull.insured").fill("[1.50]");
                    tab.save(HARBOUR);

                    assertWithMessage(HARBOUR)
                            .that(compact(HARBOUR))
                            .contains("'Hull':{'strength':20,'serial':9007199254740995,'insured':[1.50]},"
                                    + "'Sail':{'rig':'LATEEN','tint':255,'emblem':'','furled':true}");
                    assertWithMessage(HARBOUR).that(compact(HARBOUR)).contains("{'portId':'buoy','days':0}]");
                    for (int step = 0; step < 9; step++) {
                        tab.press("Control+z");
                    }
                    assertThat(tab.button("Undo")).isDisabled();
                    tab.save(HARBOUR);
                },
                HARBOUR);
        assertWithMessage("files").that(folder.files()).isEqualTo(original);
    }

    @Test
    void mapsSetsOptionalsAndCasesHaveControls() {
        folder.write(HARBOUR, folder.read(HARBOUR).replaceFirst("\"Voyage\"", "\"Hold\": {}, \"Voyage\""));
        folder.resaved();
        serve(
                tab -> {
                    tab.select("Trader");
                    tab.field("Add to Hold.goods").click();
                    tab.type("Hold.goods[RUM]", "7");
                    tab.field("Hold.goods[RUM] key").selectOption("TEA");
                    assertThat(tab.field("Hold.goods[TEA]")).hasValue("7");
                    tab.field("Add to Hold.flags").click();
                    tab.type("Hold.flags[0]", "red");
                    tab.field("Add to Hold.pilot").click();
                    tab.choose("Buoy");
                    tab.field("Hold.order.type").selectOption("Dock");
                    tab.field("Hold.order.portId").click();
                    tab.choose("Pier");
                    tab.field("Add to Hold.debts").click();
                    tab.choose("Buoy");
                    assertThat(tab.field("Hold.debts[buoy] key")).hasText("Buoy");
                    tab.save(HARBOUR);

                    assertWithMessage(HARBOUR)
                            .that(compact(HARBOUR))
                            .contains(
                                    "'goods':{'TEA':7},'flags':['red'],'pilot':'buoy','order':{'type':'Dock','portId':'pier'},'debts':{'buoy':0}");
                    tab.field("Remove Hold.pilot").click();
                    assertThat(tab.field("Add to Hold.pilot")).isVisible();
                    tab.save(HARBOUR);
                },
                HARBOUR);
        assertWithMessage(HARBOUR).that(compact(HARBOUR)).contains("'pilot':null");
    }

    @Test
    void rowsAreDraggedToReparentAndToPromoteAfterAWarning() {
        serve(
                tab -> {
                    assertThat(tab.row("Sun")).hasCount(0);
                    tab.row("Buoy").dragTo(tab.row("Lighthouse"));
                    assertThat(tab.row("Buoy")).hasAttribute("aria-level", "3");
                    tab.row("Pier").dragTo(tab.row("sea"));
                    assertThat(tab.page.locator("dialog")).containsText(REEF);
                    tab.button("Promote").click();
                    assertThat(tab.row("sea").locator(".dirty")).isVisible();
                    tab.row("Trader").dragTo(tab.row("Sun"));
                    assertThat(tab.page.locator(".toast.error")).containsText("same scene");
                    tab.row("sea").getByLabel("Lock sea").click();
                    assertThat(tab.field("Transform.x")).isDisabled();

                    tab.save(SEA, HARBOUR);

                    assertThat(tab.page.locator(".dirty")).hasCount(0);
                },
                HARBOUR);
        assertWithMessage(SEA).that(folder.guidsIn(SEA)).containsAtLeast("pier", "crane", "hook");
        assertWithMessage(HARBOUR).that(folder.guidsIn(HARBOUR)).doesNotContain("pier");
    }

    @Test
    void theViewSelectsAndMovesAndProblemsLeadToTheirEntities() {
        serve(
                tab -> {
                    tab.select("Buoy");
                    tab.press("f");
                    tab.press("Escape");
                    BoundingBox view = tab.page.locator("canvas").boundingBox();
                    tab.page.evaluate("new Promise(requestAnimationFrame)");
                    tab.page.mouse().move(view.x + view.width / 2, view.y + view.height / 2);
                    tab.page.mouse().down();
                    tab.page.mouse().move(view.x + 90, view.y + view.height / 2, new Mouse.MoveOptions().setSteps(8));
                    tab.page.mouse().up();
                    assertThat(tab.field("name")).hasValue("Buoy");
                    assertThat(tab.field("Transform.x")).not().hasValue("14");
                    tab.press("Control+z");
                    assertThat(tab.field("Transform.x")).hasValue("14");
                    assertThat(tab.button("Undo")).isDisabled();

                    tab.select("Trader");
                    tab.press("Control+d");
                    tab.awaitSelection("Trader 2");
                    tab.select("Trader");
                    tab.press("Delete");
                    tab.page
                            .locator(".problem", new Page.LocatorOptions().setHasText("dangling-reference"))
                            .click();
                    assertThat(tab.field("name")).hasValue("Guard boat");

                    tab.select("Petrel");
                    tab.button("Revert Hull.strength").click();
                    assertThat(tab.field("Hull.strength")).hasValue("40");
                },
                HARBOUR);
    }

    @Test
    void aNewSceneIsComposedAndNamedAndMarkupInItStaysText() {
        String markup = "<img src=x onerror=alert(1)>";
        serve(tab -> {
            tab.field("Base scene").click();
            tab.choose("sea");
            tab.button("Add a subscene").click();
            tab.choose("cove");
            assertThat(tab.row("Wreck")).isVisible();
            tab.button("Place a prefab").click();
            tab.choose("sloop");
            assertThat(tab.field("name")).hasValue("Sloop");
            tab.type("name", markup);
            assertThat(tab.row(markup)).isVisible();
            assertThat(tab.page.locator("main img")).hasCount(0);

            tab.press("Control+s");
            tab.page.locator("dialog input").fill("lagoon");
            tab.press("Enter");

            assertThat(tab.page.locator(".tab")).hasText("lagoon");
        });
        assertWithMessage("lagoon")
                .that(folder.read("scenes/lagoon.scene.json"))
                .contains(markup);
    }

    @Test
    void aFileThatChangedOnDiskIsOverwrittenOnlyAfterAQuestion() {
        serve(
                tab -> {
                    folder.write(HARBOUR, folder.read(HARBOUR).replace("Pier", "Quay"));
                    tab.select("Quay");
                    tab.type("Transform.y", "4");
                    assertThat(tab.page.locator(".tab .dirty")).isVisible();
                    folder.write(HARBOUR, folder.read(HARBOUR).replace("Quay", "Jetty"));
                    tab.button("Save mine").click();
                    assertWithMessage(HARBOUR).that(folder.read(HARBOUR)).contains("Jetty");
                    tab.button("Overwrite").click();
                    assertThat(tab.page.locator(".tab .dirty")).hasCount(0);
                },
                HARBOUR);
        assertWithMessage(HARBOUR).that(folder.read(HARBOUR)).contains("Quay");
    }

    @Test
    void afterAKillTheLastSceneReopensAndAnInactiveTabsEditsAreRestored() {
        File generations = folder.root.resolve(".diorama/recovery").toFile();
        serve(
                tab -> {
                    tab.select("Buoy");
                    tab.type("name", "Bell buoy");
                    tab.press("Control+o");
                    tab.choose("reef");
                    assertThat(tab.row("Coral")).isVisible();
                    tab.page.waitForCondition(() -> generations.exists()
                            && generations.list((unused, name) -> name.endsWith(".zip")).length > 0);
                },
                HARBOUR);
        assertWithMessage(HARBOUR).that(folder.read(HARBOUR)).doesNotContain("Bell buoy");

        serve(tab -> {
            assertThat(tab.row("Coral")).isVisible();
            tab.button("Restore").click();
            assertThat(tab.row("Bell buoy")).isVisible();
            tab.save(HARBOUR);
        });

        assertWithMessage(HARBOUR).that(folder.read(HARBOUR)).contains("Bell buoy");
        assertWithMessage("generations").that(generations.list()).isEmpty();
    }

    @Test
    void aRunningGameIsFollowedEditedAndStopped() {
        try (SailingGame game = new SailingGame(folder);
                EditorTab tab = new EditorTab(chromium.browser, game.uri)) {
            tab.select("Player");
            assertThat(tab.field("name")).isDisabled();
            tab.select("Trader");
            assertThat(tab.field("Transform.x"))
                    .not()
                    .hasValue(tab.field("Transform.x").inputValue());

            tab.type("Hull.strength", "7");
            tab.page.waitForCondition(() -> game.call(scenes -> scenes.world()
                            .get(scenes.world().findByGuid("trader"), Hull.class)
                            .strength()
                    == 7));
            tab.save(HARBOUR);
            tab.button("Profile").click();
            assertThat(tab.page.locator("#profile"))
                    .containsText(Pattern.compile("update: SailingGame.java:\\d+.*Hull4"));
            tab.page.locator("#show-problems").click();

            tab.button("Stop").click();

            assertThat(tab.field("Transform.x")).hasValue("3");
            assertThat(tab.field("Hull.strength")).hasValue("7");
            assertWithMessage(HARBOUR).that(folder.read(HARBOUR)).doesNotContain("Player");
            assertWithMessage("faults").that(tab.faults).isEmpty();
            takeScreenshot(tab);
        }
    }

    private static void takeScreenshot(EditorTab tab) {
        if (System.getProperty("screenshot") != null) {
            tab.type("Hull.strength", "80");
            for (String name : new String[] {"sea", "Pier", "Petrel"}) {
                tab.row(name).getByLabel("Expand").click();
            }
            tab.button("Show everything").click();
            tab.page.locator(".problem").first().waitFor();
            tab.page.waitForTimeout(1500);
            tab.page.screenshot(new Page.ScreenshotOptions().setPath(Path.of(System.getProperty("screenshot"))));
        }
    }

    @Test
    void aHundredThousandEntitiesAreScrolledSearchedAndEditedWithAScreenfulOfRows() {
        folder.archipelago("scenes/rocks.scene.json", 100_000);
        serve(
                tab -> {
                    assertThat(tab.page.locator("#view-note")).hasText(Pattern.compile("100.000 placed"));
                    tab.page.locator("#tree").evaluate("tree => tree.scrollTop = tree.scrollHeight");
                    assertThat(tab.row("Rock 99990")).isInViewport();
                    assertWithMessage("rows")
                            .that(tab.page.locator(".row").count())
                            .isLessThan(400);
                    tab.field("Search").fill("rock 54321");
                    tab.select("Rock 54321");
                    tab.type("name", "Rock 54321 b");
                    assertThat(tab.row("Rock 54321 b")).isVisible();
                },
                "scenes/rocks.scene.json");
    }
}
