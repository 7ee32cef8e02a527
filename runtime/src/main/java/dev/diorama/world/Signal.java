package dev.diorama.world;

import dev.diorama.problem.Place;
import dev.diorama.problem.Problem;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/**
 * Tells listeners of an event, in the order that they connected. One that throws is reported and stops no other.
 *
 * @param <T> what the event carries
 */
public final class Signal<T> {
    private final World world;
    private final List<Connection> connections = new CopyOnWriteArrayList<>();

    /** A signal whose deferred deliveries and owners are those of {@code world}. */
    public Signal(World world) {
        this.world = world;
    }

    /** One listener's tie to a signal. Its options chain: {@code signal.connect(listener).once().ownedBy(entity)}. */
    public final class Connection implements Subscription {
        private final Consumer<? super T> listener;
        private boolean once;
        private boolean deferred;
        private boolean cancelled;
        private long owner = World.NONE;

        private Connection(Consumer<? super T> listener) {
            this.listener = listener;
        }

        /** Disconnects after the first event. */
        public Connection once() {
            once = true;
            return this;
        }

        /** Delivers through {@link World#defer} rather than inside {@link Signal#emit}. */
        public Connection deferred() {
            deferred = true;
            return this;
        }

        /** Disconnects when this entity is destroyed or unloaded. */
        public Connection ownedBy(long entity) {
            owner = entity;
            cancelled |= !world.isAlive(entity);
            return this;
        }

        @Override
        public void cancel() {
            cancelled = true;
            connections.remove(this);
        }

        private boolean hasEnded() {
            return cancelled || (owner != World.NONE && !world.isAlive(owner));
        }

        private void take(T event) {
            // A listener that only wants one event may have had it from an emit inside this one.
            if (once && !connections.remove(this)) {
                return;
            }
            if (deferred) {
                world.defer(() -> deliver(event));
            } else {
                deliver(event);
            }
        }

        private void deliver(T event) {
            try {
                if (!hasEnded()) {
                    listener.accept(event);
                }
            } catch (RuntimeException failure) {
                world.storage()
                        .problems
                        .report(
                                Problem.error("listener-failed", Place.NOWHERE, "A listener threw " + failure),
                                failure);
            }
        }
    }

    /** Adds a listener. One added during an event hears the next. */
    public Connection connect(Consumer<? super T> listener) {
        connections.removeIf(Connection::hasEnded);
        Connection connection = new Connection(listener);
        connections.add(connection);
        return connection;
    }

    /** Tells every listener. */
    public void emit(T event) {
        for (Connection connection : connections) {
            if (connection.hasEnded()) {
                connection.cancel();
            } else {
                connection.take(event);
            }
        }
    }

    /** How many listeners are connected. */
    public int connectionCount() {
        connections.removeIf(Connection::hasEnded);
        return connections.size();
    }

    /** Disconnects every listener. */
    public void clear() {
        connections.forEach(Connection::cancel);
    }

    boolean isHeard() {
        return !connections.isEmpty();
    }
}
