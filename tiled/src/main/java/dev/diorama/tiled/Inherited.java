package dev.diorama.tiled;

import dev.diorama.importing.SceneImport;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An object as Tiled shows it: what it says itself, over its template, over its tile. */
record Inherited(Element object, String className, Map<String, Element> properties, long tile, long flips) {
    static final long FLIP_X = 0x80000000L;
    static final long FLIP_Y = 0x40000000L;

    private static final long TILE_BITS = 0x0FFFFFFFL;

    /** Reads each template and tileset of one map once. */
    static final class Resolver {
        private final SceneImport project;
        private final Map<String, Element> files = new HashMap<>();
        private final Map<Element, Map<Long, Element>> tiles = new HashMap<>();

        /** By the number of their first tile. */
        private final TreeMap<Long, Element> tilesets = new TreeMap<>();

        Resolver(SceneImport project, Element map) {
            this.project = project;
            for (Element tileset : map.all("tileset")) {
                tilesets.put((long) tileset.number("firstgid", 1), contentOf(tileset));
            }
            checkImages(map);
            files.values().forEach(this::checkImages);
        }

        private void checkImages(Element element) {
            String image = element.get(element.name.equals("image") ? "source" : "image");
            try {
                if (!image.isEmpty() && project.guidOf(element.resolve(image), false) == null) {
                    project.report(Problem.warning(
                            "missing-image",
                            element.place(),
                            element.resolve(image) + " does not exist, so the map cannot be drawn."));
                }
            } catch (ProblemException outside) {
                project.report(Problem.warning(
                        "missing-image", element.place(), outside.problem().message()));
            }
            element.children.forEach(this::checkImages);
        }

        private Element named(Element by, String key, String kind) {
            Element file = files.computeIfAbsent(
                    by.resolve(by.get(key)), path -> Element.read(project, path, kind, by.place()));
            if (!file.name.equals(kind)) {
                throw by.invalid(file.file + " is no Tiled " + kind + ".");
            }
            return file;
        }

        private Element contentOf(Element tileset) {
            return tileset.get("source").isEmpty() ? tileset : named(tileset, "source", "tileset");
        }

        Inherited resolve(Element own) {
            Element template = own.get("template").isEmpty() ? null : named(own, "template", "template");
            Element base = template == null ? null : template.child("object");
            Element merged = new Element(own.file, own.line, own.name);
            merged.children.addAll(own.children);
            if (base != null) {
                merged.attributes.putAll(base.attributes);
                merged.attributes.remove("id");
                merged.children.addAll(base.children);
            }
            merged.attributes.putAll(own.attributes);

            long gid = (long) merged.number("gid", 0);
            long number = gid & TILE_BITS;
            Element used = template == null || own.attributes.containsKey("gid") ? null : template.child("tileset");
            Map.Entry<Long, Element> tileset = used == null
                    ? tilesets.floorEntry(number)
                    : Map.entry((long) used.number("firstgid", 1), contentOf(used));
            Map<String, Element> properties = new LinkedHashMap<>();
            String className = own.className().isEmpty() && base != null ? base.className() : own.className();
            if (number != 0 && tileset != null) {
                long local = number - tileset.getKey();
                Element tile = tilesOf(tileset.getValue()).get(local);
                if (tile != null) {
                    properties.putAll(tile.properties());
                    className = className.isEmpty() ? tile.className() : className;
                }
                sizeAsTile(merged, tile, tileset.getValue());
                number = used == null ? number : numberInMap(tileset.getValue(), local);
            }
            if (base != null) {
                properties.putAll(base.properties());
            }
            properties.putAll(own.properties());
            return new Inherited(merged, className, properties, number, gid & ~TILE_BITS);
        }

        private Map<Long, Element> tilesOf(Element tileset) {
            return tiles.computeIfAbsent(tileset, unread -> {
                Map<Long, Element> byId = new HashMap<>();
                tileset.all("tile").forEach(tile -> byId.put((long) tile.number("id", 0), tile));
                return byId;
            });
        }

        private static void sizeAsTile(Element object, @Nullable Element tile, Element tileset) {
            Element image = tile == null ? null : tile.child("image");
            for (String side : List.of("width", "height")) {
                double own = image != null ? image.number(side, 0) : tile != null ? tile.number("image" + side, 0) : 0;
                if (object.number(side, 0) == 0) {
                    object.attributes.put(side, Double.toString(own != 0 ? own : tileset.number("tile" + side, 0)));
                }
            }
        }

        /** A template numbers its tile by a tileset of its own, which the map has at another place. */
        private long numberInMap(Element tileset, long local) {
            return tilesets.entrySet().stream()
                    .filter(each -> each.getValue().equals(tileset))
                    .mapToLong(each -> each.getKey() + local)
                    .findFirst()
                    .orElse(0);
        }
    }
}
