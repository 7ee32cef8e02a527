package dev.diorama.tools.schema;

/** The pattern of the classes that stand for traits which have none. */
final class TraitKey {}
