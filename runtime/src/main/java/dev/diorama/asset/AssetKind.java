package dev.diorama.asset;

/**
 * Ties the name in an {@code @AssetRef} to the type that its loader makes.
 *
 * @param <A> the asset's type
 * @param name such as {@code "texture"}
 */
@SuppressWarnings("UnusedTypeParameter")
public record AssetKind<A>(String name) {}
