/** The glue between Diorama and libGDX: files, atlases, Box2D, drawing and keys. */
@NullMarked
package dev.diorama.example.gdx;

import org.jspecify.annotations.NullMarked;
