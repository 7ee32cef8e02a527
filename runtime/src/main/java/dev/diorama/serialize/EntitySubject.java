package dev.diorama.serialize;

import dev.diorama.trait.Columns;
import dev.diorama.world.storage.Page;
import dev.diorama.world.storage.Storage;
import org.jspecify.annotations.Nullable;

/** An entity of a world, as the writer sees it. */
final class EntitySubject implements Subject {

    private final Spelling spelling;
    private final long entity;
    private final Page page;

    EntitySubject(Storage storage, Spelling spelling, long entity) {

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
    public Kept kept() {
        return Kept.of(page.notes(Page.row(entity)));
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
    public Object spell(long stored) {
        return spelling.of(stored);
    }
}
