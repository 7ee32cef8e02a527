/** What scenes, prefabs and files attach to an entity, as storage sees it. */
@NullMarked
package dev.diorama.internal.storage.attached;

import org.jspecify.annotations.NullMarked;
