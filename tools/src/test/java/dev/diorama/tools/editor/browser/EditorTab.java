package dev.diorama.tools.editor.browser;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** The editor's page in the browser, as a user finds things on it. */
final class EditorTab implements AutoCloseable {
    final Page page;

    /** Uncaught errors, and requests to anything but the dev server. */
    final List<String> faults = new ArrayList<>();

    EditorTab(Browser browser, URI server) {
        page = browser.newPage(new Browser.NewPageOptions().setViewportSize(1440, 860));
        page.onPageError(faults::add);
        page.onRequest(request -> {
            if (!request.url().startsWith(server.toString())) {
                faults.add(request.url());
            }
        });
        page.navigate(server.toString());
        page.locator(".row").first().waitFor();
    }

    Locator row(String name) {
        return page.locator(".row").filter(new Locator.FilterOptions().setHas(text(name)));
    }

    Locator text(String text) {
        return page.getByText(text, new Page.GetByTextOptions().setExact(true));
    }

    Locator field(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    void select(String name) {
        row(name).click();
        awaitSelection(name);
    }

    void awaitSelection(String name) {
        page.waitForCondition(() ->
                name.equals(page.evaluate("document.querySelector('[aria-busy=false] .entity-name textarea')?.value")));
    }

    /** Keeps the replies to a route from the page, as a large scene would, until the result is run. */
    Runnable holdBack(String route) {
        List<Route> held = new ArrayList<>();
        boolean[] isReleased = {false};
        page.route("**/api/editor/" + route, request -> {
            if (isReleased[0]) {
                request.resume();
            } else {
                held.add(request);
            }
        });
        return () -> {
            isReleased[0] = true;
            List.copyOf(held).forEach(Route::resume);
        };
    }

    void type(String label, String value) {
        field(label).fill(value);
        field(label).press("Enter");
    }

    void choose(String option) {
        page.locator(".option")
                .filter(new Locator.FilterOptions().setHas(text(option)))
                .click();
    }

    void press(String keys) {
        page.keyboard().press(keys);
    }

    /** Saves with the keyboard, and waits until the page has reported each of the files. */
    void save(String... paths) {
        press("Control+s");
        for (String path : paths) {
            text("Saved " + path).click();
        }
    }

    @Override
    public void close() {
        page.close();
    }
}
