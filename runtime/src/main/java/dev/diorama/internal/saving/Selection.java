package dev.diorama.internal.saving;

import java.util.List;
import java.util.function.LongPredicate;

/** What a {@link SnapshotFilter} lets through. No trait in {@code only} means every trait. */
public record Selection(LongPredicate entities, List<Class<?>> only, List<Class<?>> except) {}
