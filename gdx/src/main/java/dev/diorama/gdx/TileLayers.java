package dev.diorama.gdx;

import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.maps.ImageResolver;
import com.badlogic.gdx.maps.MapProperties;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TmjMapLoader;
import com.badlogic.gdx.maps.tiled.TmxMapLoader;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.GdxRuntimeException;
import com.badlogic.gdx.utils.JsonReader;
import com.badlogic.gdx.utils.JsonValue;
import com.badlogic.gdx.utils.XmlReader;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a map with libGDX's loaders, for drawing. A map's objects are entities already, and libGDX refuses classes and lists
 * unless it has Tiled's project, so all those are left out.
 */
final class TileLayers {
    private static final Set<String> LEFT_OUT = Set.of("class", "list", "object");

    private TileLayers() {}

    static Supplier<TiledMap> read(FileHandle file, Pictures pictures) {
        ImageResolver images = path -> new TextureRegion(pictures.texture(path));
        Function<ImageResolver, TiledMap> maker = file.extension().equalsIgnoreCase("tmx")
                ? new Xml().read(file, pictures)
                : new Json().read(file, pictures);
        return () -> {
            TiledMap map = maker.apply(images);
            Array<Texture> owned = new Array<>();
            pictures.textures().forEach(owned::add);
            map.setOwnedResources(owned);
            return map;
        };
    }

    /** libGDX cannot read a colour that is unset. */
    private static boolean isLeftOut(String type, String value) {
        return LEFT_OUT.contains(type) || (type.equals("color") && value.isEmpty());
    }

    private static void refuseInfinite(boolean isInfinite) {
        if (isInfinite) {
            throw new GdxRuntimeException("libGDX cannot draw an infinite map. Turn that off in the map's properties.");
        }
    }

    private static final class Xml extends TmxMapLoader {
        Function<ImageResolver, TiledMap> read(FileHandle file, Pictures pictures) {
            root = xml.parse(file);
            refuseInfinite(root.getIntAttribute("infinite", 0) != 0);
            for (XmlReader.Element object : root.getChildrenByNameRecursively("object")) {
                object.remove();
            }
            getDependencyFileHandles(file).forEach(pictures::decode);
            return images -> loadTiledMap(file, new Parameters(), images);
        }

        @Override
        protected void loadMapPropertiesClassDefaults(String className, MapProperties properties) {}

        @Override
        protected void loadProperties(MapProperties properties, XmlReader.@Nullable Element list) {
            for (int at = list == null ? -1 : list.getChildCount() - 1; list != null && at >= 0; at--) {
                if (isLeftOut(
                        list.getChild(at).getAttribute("type", ""),
                        list.getChild(at).getAttribute("value", ""))) {
                    list.removeChild(at);
                }
            }
            super.loadProperties(properties, list);
        }
    }

    private static final class Json extends TmjMapLoader {
        Function<ImageResolver, TiledMap> read(FileHandle file, Pictures pictures) {
            root = json.parse(file);
            refuseInfinite(root.getBoolean("infinite", false));
            strip(root);
            json = new JsonReader() {
                @Override
                public JsonValue parse(FileHandle tileset) {
                    return strip(super.parse(tileset));
                }
            };
            getDependencyFileHandles(file).forEach(pictures::decode);
            return images -> loadTiledMap(file, new Parameters(), images);
        }

        @Override
        protected void loadMapPropertiesClassDefaults(String className, MapProperties properties) {}

        private static boolean isLeftOut(JsonValue property) {
            JsonValue value = property.get("value");
            return TileLayers.isLeftOut(
                    property.getString("type", ""), value != null && value.isString() ? value.asString() : "");
        }

        private static JsonValue strip(JsonValue value) {
            for (Iterator<JsonValue> children = value.iterator(); children.hasNext(); ) {
                JsonValue child = children.next();
                boolean isLayersObject = "objects".equals(value.name) && !"objectgroup".equals(value.parent.name);
                if (isLayersObject || ("properties".equals(value.name) && isLeftOut(child))) {
                    children.remove();
                } else if (child.child != null) {
                    strip(child);
                }
            }
            return value;
        }
    }
}
