package dev.diorama.internal.storage.identity;

import dev.diorama.internal.storage.Page;
import dev.diorama.spi.ReferenceField;
import dev.diorama.spi.ReferenceMapper;

/** Receives the references that a game writes into one page, any of which may be a waiting handle. */
public final class ReferenceWrites implements ReferenceMapper {
    private final Page page;
    private int row;

    public ReferenceWrites(Page page) {
        this.page = page;
    }

    /** One thread at a time writes a page, so one object serves all of its rows. */
    public ReferenceMapper at(int written) {
        row = written;
        return this;
    }

    @Override
    public long map(long given, ReferenceField field) {
        if (given < 0) {
            return page.lane.storage.references.accept(page.entity(row), given, field);
        }
        return page.lane.storage.reactions.clears(given, field) ? DROP : given;
    }
}
