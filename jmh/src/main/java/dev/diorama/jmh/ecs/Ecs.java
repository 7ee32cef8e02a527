package dev.diorama.jmh.ecs;

/**
 * An entity system with one movement system in it. Entities go by an index into an array of the library's own handles.
 * A fork loads one implementation, so these calls inline.
 */
interface Ecs {
    /** Makes an entity at {@code (at, at + 1, at + 2)}. */
    void spawn(int id, float at);

    /** Makes such an entity with the velocity {@code (speed, 2 * speed, 3 * speed)} too. */
    void spawnMoving(int id, float at, float speed);

    void destroy(int id);

    void addVelocity(int id, float speed);

    void removeVelocity(int id);

    void addHealth(int id);

    void addArmor(int id);

    /** Finishes the structural changes that the library has put off. */
    default void settle() {}

    /** Adds velocity times {@code dt} to the position of each entity that has both. */
    void move(float dt);

    float x(int id);

    /** The whole position, for checking. */
    float[] position(int id);

    /** How many entities the library's own query finds with a position and a velocity, for checking. */
    int moving();
}
