package dev.diorama.tiled;

import dev.diorama.importing.SceneImport;
import dev.diorama.internal.files.AssetPaths;
import dev.diorama.internal.json.Json;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A part of a map, a tileset or a template, in the shape that it has in XML, whichever way its file spells it. */
final class Element {
    final String file;
    final int line;
    final Map<String, String> attributes = new HashMap<>();
    final List<Element> children = new ArrayList<>();
    String name;
    String text = "";

    Element(String file, int line, String name) {
        this.file = file;
        this.line = line;
        this.name = name;
    }

    /** Reads a file whose root must have a name. {@code at} is what named the file, and takes the blame if it is missing. */
    static Element read(SceneImport project, String path, String root, Place at) {
        Element element;
        try (InputStream in = project.open(path)) {
            element = path.matches("(?is).*\\.(tmj|tsj|tj|json)")
                    ? JsonSpelling.read(path, in)
                    : XmlSpelling.read(path, in);
        } catch (IOException failure) {
            Problem broken = Json.broken(path, failure).problem();
            throw new ProblemException(
                    broken.place().line() > 0 || at.line() == 0
                            ? broken
                            : Problem.error(broken.code(), at, "The " + root + " " + path + ": " + broken.message()),
                    failure);
        }
        if (!element.name.equals(root)) {
            throw element.invalid("This file is no Tiled " + root + ".");
        }
        return element;
    }

    Place place() {
        return new Place(file, line, 1);
    }

    ProblemException invalid(String message) {
        return new ProblemException("invalid-map", place(), message);
    }

    String get(String key) {
        return attributes.getOrDefault(key, "");
    }

    /** Tiled 1.9 wrote {@code class} on objects and tiles, where earlier and later versions write {@code type}. */
    String className() {
        return get("class").isEmpty() && (name.equals("object") || name.equals("tile")) ? get("type") : get("class");
    }

    /** In one spelling, since guids come from it; empty if there is none. */
    String id() {
        return get("id").isEmpty() ? "" : Long.toString((long) number("id", 0));
    }

    double number(String key, double fallback) {
        return attributes.containsKey(key) ? parse(key, get(key)) : fallback;
    }

    double parse(String what, String digits) {
        try {
            double value = new BigDecimal(digits.trim()).doubleValue();
            if (Math.abs(value) <= Float.MAX_VALUE) {
                return value;
            }
        } catch (NumberFormatException notANumber) {
            // Refused below, with its place.
        }
        throw invalid("The " + what + " of this " + name + " must be a number, but is \"" + digits + "\".");
    }

    @Nullable
    Element child(String childName) {
        return children.stream()
                .filter(child -> child.name.equals(childName))
                .findFirst()
                .orElse(null);
    }

    List<Element> all(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).collect(Collectors.toList());
    }

    /** A path that this element's file gives, as one of the project. */
    String resolve(String relative) {
        try {
            boolean isAbsolute = relative.matches("(?s)([/\\\\]|.:).*");
            return AssetPaths.confine(isAbsolute ? relative : file.substring(0, file.lastIndexOf('/') + 1) + relative);
        } catch (ProblemException outside) {
            throw new ProblemException(
                    Problem.error(
                            AssetPaths.OUTSIDE_PROJECT,
                            place(),
                            "\"" + relative
                                    + "\" is outside the project. Move the file in, and choose it again in Tiled."),
                    outside);
        }
    }

    /** By name, in the file's order. */
    Map<String, Element> properties() {
        Map<String, Element> found = new LinkedHashMap<>();
        all("properties").forEach(list -> list.all("property").forEach(each -> found.put(each.get("name"), each)));
        return found;
    }

    /** Of a property or a list's item. One of several lines is the element's text. */
    String value() {
        return attributes.getOrDefault("value", text);
    }
}
