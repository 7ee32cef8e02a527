package dev.diorama.world;

import dev.diorama.internal.Facades;
import dev.diorama.internal.storage.events.HookRunner;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Tells listeners of an event, in the order that they connected. One that throws stops no other: an exception is
 * reported, and an {@link Error} is thrown on afterwards.
 *
 * @param <T> what the event carries
 */
public final class Signal<T> {
    private final World world;
    private final List<Connection> connections = new ArrayList<>();
    private int emitting;
    private int pruneAt = 8;

    /** A signal whose deferred deliveries and owners are those of {@code world}. */
    public Signal(World world) {
        this.world = world;
    }

    /** One listener's tie to a signal. Its options chain: {@code signal.connect(listener).once().ownedBy(entity)}. */
    public final class Connection implements Subscription {
        private final Consumer<? super T> listener;
        private boolean once;
        private boolean spent;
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
        }

        private boolean isCut() {
            return cancelled || (owner != World.NONE && !world.isAlive(owner));
        }

        private boolean hasEnded() {
            return spent || isCut();
        }

        private void take(T event) {
            spent = once;
            if (deferred) {
                world.defer(() -> runner().finishing(() -> deliver(event)));
            } else {
                deliver(event);
            }
        }

        private void deliver(T event) {
            try {
                if (!isCut()) {
                    listener.accept(event);
                }
            } catch (Throwable failure) {
                runner().failed("listener-failed", "A listener", failure);
            }
        }
    }

    /** Adds a listener. One added during an event hears the next. */
    public Connection connect(Consumer<? super T> listener) {
        if (connections.size() >= pruneAt) {
            prune();
        }
        Connection connection = new Connection(listener);
        connections.add(connection);
        return connection;
    }

    /** Tells every listener. */
    public void emit(T event) {
        boolean anyEnded = false;
        emitting++;
        runner().beginFinishing();
        try {
            for (int at = 0, count = connections.size(); at < count; at++) {
                Connection connection = connections.get(at);
                if (connection.hasEnded()) {
                    anyEnded = true;
                } else {
                    connection.take(event);
                }
            }
        } finally {
            emitting--;
            if (anyEnded) {
                prune();
            }
            runner().endFinishing();
        }
    }

    private HookRunner runner() {
        return Facades.inside(world).hooks.runner;
    }

    /** How many listeners are connected. */
    public int connectionCount() {
        return (int) connections.stream()
                .filter(connection -> !connection.hasEnded())
                .count();
    }

    /** Disconnects every listener. */
    public void clear() {
        connections.forEach(Connection::cancel);
        prune();
    }

    private void prune() {
        if (emitting == 0) {
            connections.removeIf(Connection::hasEnded);
            pruneAt = Math.max(8, 2 * connections.size());
        }
    }

    boolean isHeard() {
        return !connections.isEmpty();
    }
}
