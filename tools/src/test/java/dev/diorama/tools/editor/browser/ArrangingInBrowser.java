package dev.diorama.tools.editor.browser;

import static com.google.common.truth.Truth.assertWithMessage;
import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.tools.editor.isle.IsleFolder.HARBOUR;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.KeyboardModifier;
import dev.diorama.tools.editor.isle.IsleFolder;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Several entities at once, copies, order and prefabs. */
class ArrangingInBrowser extends BrowserSession {
    private static void add(EditorTab tab, String name, KeyboardModifier key) {
        tab.row(name).click(new Locator.ClickOptions().setModifiers(List.of(key)));
    }

    private static void drag(EditorTab tab, double x, double y, double toX, double toY) {
        tab.page.mouse().move(x, y);
        tab.page.mouse().down();
        tab.page.mouse().move(toX, toY, new Mouse.MoveOptions().setSteps(6));
    }

    @Test
    void aBoxSelectsWhatThenMovesInStepsAndEscapeTakesADragBack() {
        serve(
                tab -> {
                    tab.field("Snap step").fill("5");
                    tab.page.waitForCondition(
                            () -> tab.page.locator("#view-note").textContent().contains("placed"));
                    BoundingBox view = tab.page.locator("canvas").boundingBox();
                    tab.page.keyboard().down("Shift");
                    drag(tab, view.x + 2, view.y + 2, view.x + view.width - 2, view.y + view.height - 2);
                    tab.page.mouse().up();
                    tab.page.keyboard().up("Shift");
                    assertThat(tab.page.locator(".several")).containsText("8 selected");

                    tab.select("Lighthouse");
                    add(tab, "Buoy", KeyboardModifier.CONTROL);
                    tab.awaitSelection("");
                    tab.press("f");
                    tab.page.evaluate("new Promise(requestAnimationFrame)");
                    double x = view.x + view.width / 2;
                    double y = view.y + view.height / 2;
                    drag(tab, x, y, x + 130, y);
                    assertThat(tab.button("Undo")).isEnabled();
                    tab.press("Escape");
                    tab.page.mouse().up();
                    assertThat(tab.button("Undo")).isDisabled();
                    assertThat(tab.page.locator(".several")).containsText("2 selected");

                    drag(tab, x, y, x + 130, y);
                    tab.page.mouse().up();
                    tab.select("Buoy");
                    assertThat(tab.field("Transform.x")).hasValue("20");
                    tab.select("Lighthouse");
                    assertThat(tab.field("Transform.x")).hasValue("16");
                    tab.press("Control+z");
                    assertThat(tab.button("Undo")).isDisabled();
                },
                HARBOUR);
    }

    @Test
    void severalAreEditedReorderedCopiedToAnotherSceneAndDeletedAsOneStepEach() {
        serve(
                tab -> {
                    tab.select("Trader");
                    assertThat(tab.page.locator(".referrers")).containsText("Guard boat");
                    add(tab, "Petrel", KeyboardModifier.SHIFT);
                    assertThat(tab.page.locator(".several")).containsText("3 selected");
                    assertThat(tab.field("Hull.strength")).hasValue("");
                    assertThat(tab.field("Sail.rig")).hasCount(0);
                    tab.type("Hull.strength", "12");
                    assertThat(tab.field("Hull.strength slider")).hasValue("12");

                    tab.row("Trader").dragTo(tab.row("Pier"), new Locator.DragToOptions().setTargetPosition(80, 2));
                    assertThat(tab.page.locator(".row .name"))
                            .containsText(new String[] {"Trader", "Guard boat", "Petrel", "Pier"});
                    tab.page.locator("#tree").focus();
                    tab.press("Control+c");
                    tab.press("Delete");
                    assertThat(tab.row("Guard boat")).hasCount(0);
                    for (int step = 0; step < 3; step++) {
                        tab.press("Control+z");
                    }
                    assertThat(tab.button("Undo")).isDisabled();

                    tab.press("Control+o");
                    tab.choose("reef");
                    assertThat(tab.row("Coral")).isVisible();
                    tab.press("Control+v");
                    assertThat(tab.page.locator(".several")).containsText("3 selected");
                    assertThat(tab.field("Hull.strength")).hasValue("12");
                },
                HARBOUR);
    }

    @Test
    void valuesThatDifferAreNeitherShownNorPartlyEdited() {
        serve(
                tab -> {
                    tab.select("Trader");
                    tab.press("Control+d");
                    tab.awaitSelection("Trader 2");
                    tab.type("Transform.x", "9");
                    tab.type("Voyage.calls[0].days", "7");
                    tab.field("Sail.emblem").press("Delete");
                    add(tab, "Trader", KeyboardModifier.CONTROL);

                    assertThat(tab.field("Sail.emblem")).hasText("\u2014");
                    assertThat(tab.field("Add to Voyage.calls")).hasCount(0);
                    tab.field("Transform.x").press("ArrowUp");
                    tab.field("Make Voyage.calls the same").click();
                    assertThat(tab.field("Voyage.calls[0].days")).hasValue("2");
                    assertThat(tab.field("Transform.x")).hasValue("");
                },
                HARBOUR);
    }

    @Test
    void aPrefabIsMadeEditedAndUnpacked() {
        serve(
                tab -> {
                    tab.select("Pier");
                    tab.button("Make a prefab").click();
                    tab.button("Make").click();
                    tab.page.locator(".instance").getByText("Open").click();
                    assertThat(tab.row("Buoy")).hasCount(0);
                    tab.select("Pier");
                    tab.type("Transform.sy", "2");
                    tab.save("prefabs/pier.prefab.json");

                    tab.page.locator(".tab").first().click();
                    assertThat(tab.row("Buoy")).isVisible();
                    tab.select("Pier");
                    assertThat(tab.field("Transform.sy")).hasValue("2");
                    tab.button("Unpack").click();
                    assertThat(tab.button("Make a prefab")).isVisible();
                },
                HARBOUR);
    }

    @Test
    void aHandWrittenFileIsSearchedByLabelAndRewrittenOnlyAfterAQuestion() {
        folder = new IsleFolder(folder.root);
        folder.write(
                HARBOUR, folder.read(HARBOUR).replace("\"guid\":\"tern\"", "\"name\":\"Ferry\",\"guid\":\"tern\""));
        serve(
                tab -> {
                    tab.page.setViewportSize(800, 600);
                    Locator problem = tab.page.locator(".problem .text").first();
                    assertWithMessage("a problem's width")
                            .that(problem.boundingBox().width)
                            .isGreaterThan(400.0);

                    tab.field("Search").fill("ferry");
                    tab.press("ArrowDown");
                    tab.awaitSelection("Tern");
                    tab.type("Transform.sx", "0");
                    tab.field("Search").fill("");
                    tab.row("Buoy").dragTo(tab.row("Tern"));
                    tab.button("Move anyway").click();
                    assertThat(tab.row("Buoy")).hasAttribute("aria-level", "3");

                    tab.press("Control+s");
                    tab.button("Rewrite").click();
                    assertThat(tab.text("Saved " + HARBOUR)).isVisible();
                },
                HARBOUR);
    }
}
