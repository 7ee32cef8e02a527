package dev.diorama.jmh.level;

/** The level in one library. A fork loads one implementation, so these calls inline. */
interface Level {
    /** Counts each fuse down, destroys what has none left, and spawns as many pickups. Gives how many. */
    int burn();

    /** Aims each enemy's velocity at its target. */
    void steer();

    /** Adds velocity times {@code dt} to each position, in the library's fastest loop. */
    void move(float dt);

    /** The same, for a library that has another way for code which is handed only an entity. */
    default void moveByLookup(float dt) {
        move(dt);
    }

    /** Sums the bits of the world x and y of each entity that has a velocity. */
    int sumPoses();

    /** Gives each entity of the file armor, then takes it away. Gives how many hooks have run so far. */
    int setAndRemove();

    /** Moves the entity at an index of the file along y. */
    void shift(int index, float by);

    /** Lists the x of each entity that has a position, by rising y, and gives how many there are. */
    int drawOrder(float[] out);

    /** The position of the entity at an index of the file, for checking. */
    float[] position(int index);
}
