package dev.diorama.tiled;

import dev.diorama.internal.json.Json;
import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import dev.diorama.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;

/** Reads {@code .tmx}, {@code .tsx} and {@code .tx}. */
final class XmlSpelling extends DefaultHandler2 {
    private final String file;
    private final Element document;
    private final Deque<Element> open = new ArrayDeque<>();
    private final StringBuilder text = new StringBuilder();
    private @Nullable Locator locator;

    /** How deep the parser is inside a layer's tiles, which no entity needs. */
    private int skipped;

    private XmlSpelling(String file) {
        this.file = file;
        document = new Element(file, 1, "");
        open.push(document);
    }

    static Element read(String file, InputStream in) throws IOException {
        XmlSpelling handler = new XmlSpelling(file);
        try {
            SAXParser parser = SAXParserFactory.newInstance().newSAXParser();
            parser.setProperty("http://xml.org/sax/properties/lexical-handler", handler);
            parser.parse(in, handler);
            return handler.document.children.get(0);
        } catch (SAXException | ParserConfigurationException broken) {
            Place place = broken instanceof SAXParseException at && at.getLineNumber() > 0
                    ? new Place(file, at.getLineNumber(), Math.max(1, at.getColumnNumber()))
                    : Place.of(file);
            throw new ProblemException(
                    Problem.error("invalid-map", place, "The XML cannot be read: " + broken.getMessage()), broken);
        }
    }

    @Override
    public void setDocumentLocator(Locator parser) {
        locator = parser;
    }

    /** Comes before any entity is declared or fetched. */
    @Override
    public void startDTD(String name, @Nullable String publicId, @Nullable String systemId) throws SAXException {
        throw new SAXParseException("it has a DOCTYPE, which is never resolved. Remove that line.", locator);
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes) throws SAXException {
        if (skipped > 0 || name.equals("data")) {
            skipped++;
            return;
        }
        if (open.size() > Json.MAX_DEPTH) {
            throw new SAXParseException("it is nested more than " + Json.MAX_DEPTH + " deep.", locator);
        }
        Element element = new Element(file, locator == null ? 1 : locator.getLineNumber(), name);
        for (int at = 0; at < attributes.getLength(); at++) {
            element.attributes.put(attributes.getQName(at), attributes.getValue(at));
        }
        open.getFirst().children.add(element);
        open.push(element);
        text.setLength(0);
    }

    @Override
    public void characters(char[] chars, int start, int length) {
        text.append(chars, start, skipped > 0 ? 0 : length);
    }

    @Override
    public void endElement(String uri, String localName, String name) {
        if (skipped > 0) {
            skipped--;
        } else {
            Element element = open.pop();
            element.text = element.children.isEmpty() ? text.toString() : "";
        }
    }
}
