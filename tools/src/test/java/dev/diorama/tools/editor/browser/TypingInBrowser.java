package dev.diorama.tools.editor.browser;

import static com.google.common.truth.Truth.assertWithMessage;
import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.diorama.tools.editor.isle.IsleFolder.HARBOUR;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import org.junit.jupiter.api.Test;

/** What is typed goes where the user means it, as the user means it. */
class TypingInBrowser extends BrowserSession {
    private static void assertRefused(EditorTab tab, String field, String typed, String stored) {
        tab.type(field, typed);
        tab.page.locator(".toast.error").click();
        assertThat(tab.field(field)).hasValue(stored);
    }

    @Test
    void aValueIsTakenAsItWasMeantOrRefusedAndTheControlShowsWhatIsStored() {
        serve(
                tab -> {
                    tab.select("Trader");
                    tab.type("Sail.tint", "16746496");
                    assertThat(tab.field("Sail.tint")).hasValue("#ff8800");
                    assertRefused(tab, "Sail.tint", "#ff8800ff", "#ff8800");
                    assertRefused(tab, "Sail.tint", "112233", "#ff8800");
                    assertRefused(tab, "Hull.strength", "999", "80");
                    assertRefused(tab, "Transform.x", "NaN", "3");
                    assertRefused(tab, "Transform.x", "0x10", "3");
                    tab.type("Transform.x", "+03.");
                    assertThat(tab.field("Transform.x")).hasValue("3");
                    tab.type("Hull.serial", "+9007199254740995");
                    assertThat(tab.field("Hull.serial")).hasValue("9007199254740995");
                    tab.type("name", "Two\nlines");

                    tab.save(HARBOUR);
                    assertWithMessage(HARBOUR).that(compact(HARBOUR)).contains("'name':'Two\\nlines'");

                    tab.page.route("**/api/editor/do", Route::abort);
                    tab.field("Sail.furled").click();
                    assertThat(tab.field("Sail.furled")).not().isChecked();
                    tab.field("Sail.rig").selectOption("LATEEN");
                    assertThat(tab.field("Sail.rig")).not().hasValue("LATEEN");
                },
                HARBOUR);
    }

    @Test
    void keysInAFieldActOnThatFieldAndAClickAfterTypingCounts() {
        serve(
                tab -> {
                    tab.select("Guard boat");
                    tab.field("Escort.wardId").press("Backspace");
                    assertThat(tab.field("Escort.wardId")).hasText("None");

                    tab.press("Control+f");
                    tab.page.keyboard().type("tra");
                    tab.press("Control+z");
                    assertThat(tab.field("Search")).not().hasValue("tra");
                    assertThat(tab.field("Escort.wardId")).hasText("None");
                    tab.press("Control+f");
                    tab.page.keyboard().type("tra");
                    tab.press("Enter");
                    tab.awaitSelection("Trader");

                    tab.field("Voyage.calls[0].days").fill("7");
                    tab.field("Add to Voyage.calls").click(new Locator.ClickOptions().setDelay(600));
                    assertThat(tab.field("Voyage.calls[2].days")).isVisible();
                    assertThat(tab.field("Voyage.calls[0].days")).hasValue("7");
                },
                HARBOUR);
    }

    @Test
    void whatIsTypedBeforeTheServerAnswersGoesToTheNewSelection() {
        serve(
                tab -> {
                    tab.select("Buoy");
                    Runnable answer = tab.holdBack("do");
                    tab.press("Control+d");
                    tab.press("F2");
                    tab.page.keyboard().type("Bell");
                    tab.press("Enter");
                    answer.run();
                    assertThat(tab.row("Bell")).isVisible();
                    assertThat(tab.row("Buoy")).isVisible();

                    answer = tab.holdBack("details");
                    tab.row("Lighthouse").click();
                    tab.field("Transform.y").fill("4");
                    answer.run();
                    tab.awaitSelection("Lighthouse");
                    tab.page.keyboard().type("2");
                    tab.select("Bell");
                    assertThat(tab.field("Transform.y")).hasValue("0");
                    tab.select("Lighthouse");
                    assertThat(tab.field("Transform.y")).hasValue("42");
                },
                HARBOUR);
    }

    @Test
    void aKeyJustAfterAClickOnATabSparesTheTabThatWasLeft() {
        serve(
                tab -> {
                    tab.press("Control+o");
                    tab.choose("reef");
                    tab.select("Coral");
                    Runnable answer = tab.holdBack("do");
                    tab.page.locator(".tab").first().click();
                    tab.press("Delete");
                    answer.run();
                    tab.select("Pier");

                    tab.press("Control+s");
                    assertThat(tab.text("Nothing to save.")).isVisible();
                    assertThat(tab.page.locator(".dirty")).hasCount(0);
                },
                HARBOUR);
    }

    @Test
    void saveAsCopiesTheLevelThatItsDialogNamed() {
        try (Served served = new Served(folder, HARBOUR);
                EditorTab first = new EditorTab(chromium.browser, served.uri);
                EditorTab second = new EditorTab(chromium.browser, served.uri)) {
            first.press("Control+Shift+s");
            first.page.locator("dialog input").fill("copy");
            second.press("Control+o");
            second.choose("reef");
            assertThat(second.row("Coral")).isVisible();
            first.press("Enter");
            assertThat(first.text("Saved scenes/copy.scene.json")).isVisible();
        }
        assertWithMessage("copy").that(folder.guidsIn("scenes/copy.scene.json")).contains("pier");
    }
}
