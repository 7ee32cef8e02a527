package dev.diorama.internal.write;

import dev.diorama.internal.preserved.PreservedData;
import dev.diorama.internal.storage.Page;
import dev.diorama.internal.storage.Storage;
import dev.diorama.spi.Columns;
import org.jspecify.annotations.Nullable;

/** An entity of a world, as the writer sees it. */
public final class WorldEntity implements WritableEntity {

    private final ReferenceNames spelling;
    private final long entity;
    private final Page page;

    public WorldEntity(Storage storage, ReferenceNames spelling, long entity) {

        this.spelling = spelling;
        this.entity = entity;
        this.page = storage.page(entity);
    }

    @Override
    public @Nullable Columns<?> columns(int trait) {
        return page.holds(trait, Page.row(entity)) ? page.columns[trait] : null;
    }

    @Override
    public int row(int trait) {
        return Page.row(entity);
    }

    @Override
    public PreservedData kept() {
        return PreservedData.of(page.notes(Page.row(entity)));
    }

    @Override
    public boolean isActive() {
        return page.isActive(Page.row(entity));
    }

    @Override
    public Object parent() {
        return spelling.parentOf(entity);
    }

    @Override
    public String guid() {
        return spelling.identityOf(entity);
    }

    @Override
    public void noteUnmarked(long value, String field) {
        if (spelling.storage.isAlive(value)) {
            spelling.storage.rawHandles.note(field);
        }
    }

    @Override
    public Object spell(long stored) {
        return spelling.of(stored);
    }
}
