package dev.diorama.profile;

import java.util.List;
import java.util.SortedMap;

/** Times a game's systems until it is closed. Use it on the game thread. */
public interface Profile extends AutoCloseable {
    /**
     * One system's share of a frame.
     *
     * @param name the one that it was added with, or else the file and line that added it
     * @param millis the mean over the frames, with all of a fixed group's steps and the work that the system deferred
     * @param worstMillis the most in one frame
     */
    record SystemTime(String group, String name, double millis, double worstMillis) {}

    /**
     * A stretch of frames.
     *
     * @param systems those that ran, in the order that they first did
     * @param traits by name, how many entities have each trait now, active or not
     */
    record Reading(int frames, List<SystemTime> systems, SortedMap<String, Integer> traits) {}

    /** The frames since the last call, or since it began. */
    Reading read();

    @Override
    void close();
}
