package dev.diorama.jmh.scene;

import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A figure that a benchmark takes itself. JMH prints it as {@code :reading}, and the call's own time means nothing. */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.EVENTS)
public class Reading {
    /** Nanoseconds or bytes. JMH's summary adds up the iterations, so read them one by one. */
    public double reading;
}
