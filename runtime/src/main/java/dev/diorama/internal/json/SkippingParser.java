package dev.diorama.internal.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A parser that is not given every line of its file, and still gives places as they are there. */
public final class SkippingParser extends JsonParserDelegate {
    private int skipped;

    public SkippingParser(JsonParser parser) {
        super(parser);
    }

    /** Notes that some lines have been left out before whatever it reads next. */
    public void skipLines(int count) {
        skipped += count;
    }

    /** A place that the parser inside gave, as in one of its exceptions. */
    JsonLocation inFile(JsonLocation at) {
        return new JsonLocation(
                at.contentReference(),
                at.getByteOffset(),
                at.getCharOffset(),
                at.getLineNr() + skipped,
                at.getColumnNr());
    }

    @Override
    public JsonLocation currentTokenLocation() {
        return inFile(delegate.currentTokenLocation());
    }

    @Override
    public JsonLocation currentLocation() {
        return inFile(delegate.currentLocation());
    }

    // The base class does these two through nextToken, which is slower.

    @Override
    public boolean nextFieldName(SerializableString name) throws IOException {
        return delegate.nextFieldName(name);
    }

    @Override
    public @Nullable String nextFieldName() throws IOException {
        return delegate.nextFieldName();
    }
}
