/** Where a game's bytes come from, which file a guid names, and the cache of loaded assets. */
@NullMarked
package dev.diorama.asset;

import org.jspecify.annotations.NullMarked;
