/** Files, asset loaders and the fade for libGDX. */
@NullMarked
package dev.diorama.gdx;

import org.jspecify.annotations.NullMarked;
